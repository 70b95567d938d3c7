"""Optimizers that make use of a parameter's rows and columns. Neither takes complex numbers."""

from __future__ import annotations

import math

from reference_impl._core.dtypes import finfo
from reference_impl._core.tensor import Tensor
from reference_impl._ops.creation import zeros_like
from reference_impl.optim.adaptive import Adaptive, Move, Options, State, zeros
from reference_impl.optim.optimizer import Group, Optimizer, Params
from reference_impl.optim.options import check_options

_MOST_NS_STEPS = 99


def _require_real(optimizer: str, parameter: Tensor) -> None:
    if parameter.is_complex():
        raise RuntimeError(f"{optimizer}: cannot optimize a parameter of {parameter.dtype}")


def _root_mean_square(tensor: Tensor) -> float:
    return tensor.norm().item() / math.sqrt(tensor.numel())


class Adafactor(Adaptive):
    """Keeps a matrix's mean squares only by row and by column. Steps scale with the parameter."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1e-2,
        beta2_decay: float = -0.8,
        eps: tuple[float | None, float] = (None, 1e-3),
        d: float = 1.0,
        weight_decay: float = 0.0,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
    ) -> None:
        if not (beta2_decay <= 0 and d >= 1):
            raise ValueError(
                f"Adafactor: needs beta2_decay <= 0 and d >= 1, not {beta2_decay}, {d}"
            )
        super().__init__(
            params,
            lr=lr,
            beta2_decay=beta2_decay,
            eps=eps,
            d=d,
            weight_decay=weight_decay,
            foreach=foreach,
            maximize=maximize,
        )

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        _require_real("Adafactor", parameter)
        if parameter.ndim < 2:
            return zeros(parameter, "variance")
        *batch, rows, columns = parameter.shape
        shapes = {"row_var": (*batch, rows, 1), "col_var": (*batch, 1, columns)}
        return {name: parameter.new_zeros(shape) for name, shape in shapes.items()}

    def _move(self, move: Move, options: Options) -> None:
        parameter, state, (floor, least_size) = move.parameter, move.state, options.eps
        floor = finfo(parameter.dtype).eps if floor is None else floor
        rate = min(options.lr, move.number**-0.5) * max(least_size, _root_mean_square(parameter))
        square, weight = move.grad * move.grad, move.number**options.beta2_decay
        if parameter.ndim < 2:
            variance = state["variance"].lerp_(square, weight)
        else:
            rows = state["row_var"].lerp_(square.mean(-1, keepdim=True), weight)
            columns = state["col_var"].lerp_(square.mean(-2, keepdim=True), weight)
            variance = rows * columns / rows.mean(-2, keepdim=True).clamp(min=floor)
        direction = move.grad * variance.clamp(min=floor * floor).rsqrt()
        rate /= max(1.0, _root_mean_square(direction) / options.d)
        parameter.mul_(1 - options.lr * options.weight_decay)
        parameter.add_(direction, alpha=rate if options.maximize else -rate)


class Muon(Optimizer):
    """Momentum for matrices, in which each step has all its singular values brought near 1."""

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        weight_decay: float = 0.1,
        momentum: float = 0.95,
        nesterov: bool = True,
        ns_coefficients: tuple[float, float, float] = (3.4445, -4.775, 2.0315),
        eps: float = 1e-7,
        ns_steps: int = 5,
        adjust_lr_fn: str | None = None,
    ) -> None:
        defaults = {
            "lr": lr,
            "weight_decay": weight_decay,
            "momentum": momentum,
            "nesterov": nesterov,
            "ns_coefficients": ns_coefficients,
            "eps": eps,
            "ns_steps": ns_steps,
            "adjust_lr_fn": adjust_lr_fn,
        }
        check_options("Muon", defaults)
        if adjust_lr_fn not in (None, "original", "match_rms_adamw"):
            raise ValueError(f"Muon: {adjust_lr_fn!r} is not 'original' or 'match_rms_adamw'")
        super().__init__(params, defaults)

    def _check_parameter(self, parameter: object) -> None:
        super()._check_parameter(parameter)
        if isinstance(parameter, Tensor) and parameter.ndim != 2:
            raise ValueError(f"Muon: optimizes matrices, not the shape {list(parameter.shape)}")

    def _update(self, group: Group) -> None:
        lr, momentum = float(group["lr"]), group["momentum"]
        for parameter in group["params"]:
            if (grad := parameter.grad) is None:
                continue
            _require_real("Muon", parameter)
            state = self.state[parameter]
            if not state:
                state["momentum_buffer"] = zeros_like(grad)
            mean = state["momentum_buffer"].lerp_(grad, 1 - momentum)
            direction = _orthogonalised(
                grad.lerp(mean, momentum) if group["nesterov"] else mean, group
            )
            rows, columns = parameter.shape
            if group["adjust_lr_fn"] == "match_rms_adamw":
                gain = 0.2 * math.sqrt(max(rows, columns))
            else:
                gain = math.sqrt(max(1, rows / columns))
            parameter.mul_(1 - lr * group["weight_decay"]).add_(direction, alpha=-lr * gain)


def _orthogonalised(matrix: Tensor, group: Group) -> Tensor:
    """Newton-Schulz rounds in bfloat16, which put the singular values through a quintic."""
    if group["ns_steps"] > _MOST_NS_STEPS:
        raise ValueError(f"Muon: ns_steps is at most {_MOST_NS_STEPS}, not {group['ns_steps']}")
    linear, cubic, quintic = group["ns_coefficients"]
    is_tall = matrix.shape[0] > matrix.shape[1]
    wide = (matrix.T if is_tall else matrix).bfloat16()
    wide = wide / wide.norm().clamp(min=group["eps"])
    for _ in range(group["ns_steps"]):
        gram = wide @ wide.T
        wide = wide.addmm(gram.addmm(gram, gram, beta=cubic, alpha=quintic), wide, beta=linear)
    return wide.T if is_tall else wide
