"""Adam and its relatives, which follow a moving average of the slope."""

from __future__ import annotations

from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._ops.optimizer_steps import AdamSettings, fused_adam_step
from reference_impl.optim.adaptive import (
    Adaptive,
    Move,
    Options,
    Scalar,
    State,
    average_in,
    average_square_in,
    decayed_slope,
    descend,
    host_scalar,
    kept,
    zeros,
)
from reference_impl.optim.optimizer import Group, Params

_SHORTEST_RECTIFIED = 5


def _moments(move: Move, slope: Tensor, options: Options) -> tuple[Tensor, Tensor]:
    """The moving averages of the slope and of its square, once they include this slope."""
    beta1, beta2 = options.betas
    mean = average_in(move.state["exp_avg"], slope, beta1)
    return mean, average_square_in(move.state["exp_avg_sq"], slope, beta2)


def _coverage(move: Move, options: Options) -> list[Scalar]:
    """The share of each average that slopes make up by now. The rest is the initial zero."""
    return [1 - beta**move.number for beta in options.betas]


class Adam(Adaptive):
    """Steps along the mean slope, divided by the root of its mean square.

    >>> x = torch.tensor([1.0, -3.0], requires_grad=True)
    >>> optimizer = Adam([x], lr=0.25)
    >>> (x * x).sum().backward()
    >>> optimizer.step()
    >>> x
    tensor([ 0.7500, -2.7500], requires_grad=True)
    """

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1e-3,
        betas: tuple[float | Tensor, float | Tensor] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        amsgrad: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
        decoupled_weight_decay: bool = False,
    ) -> None:
        name = type(self).__name__
        if not any(all(isinstance(beta, kind) for beta in betas) for kind in (float, Tensor)):
            raise ValueError(f"{name}: betas must be two floats or two tensors, not {betas}")
        if foreach and not capturable and any(isinstance(v, Tensor) for v in (lr, *betas)):
            raise ValueError(f"{name}: with foreach, a tensor for lr or betas needs capturable")
        super().__init__(
            params,
            lr=lr,
            betas=(betas[0], betas[1]),
            eps=eps,
            weight_decay=weight_decay,
            amsgrad=amsgrad,
            maximize=maximize,
            foreach=foreach,
            capturable=capturable,
            differentiable=differentiable,
            fused=fused,
            decoupled_weight_decay=decoupled_weight_decay,
        )

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        return zeros(parameter, "exp_avg", "exp_avg_sq", *["max_exp_avg_sq"] * group["amsgrad"])

    def _move(self, move: Move, options: Options) -> None:
        first, second = _coverage(move, options)
        rate, root = options.lr / first, second**0.5
        peak = move.state["max_exp_avg_sq"] if options.amsgrad else None
        if not options.keeps_tensors:
            tensors = move.parameter, move.grad, move.state["exp_avg"], move.state["exp_avg_sq"]
            if fused_adam_step(tensors, peak, _kernel_settings(rate, root, options)):
                return
        mean, square = _moments(move, decayed_slope(move, options), options)
        if peak is not None:
            square = peak.copy_(kept(peak).maximum(kept(square)))
        descend(move.parameter, rate, mean, square.sqrt() / root + options.eps)


def _kernel_settings(rate: float, root: float, options: Options) -> AdamSettings:
    added, shrink = options.weight_decay, 1
    if options.decoupled_weight_decay:
        added, shrink = 0, 1 - options.lr * options.weight_decay
    numbers = rate, *options.betas, 1 / root, options.eps, added, shrink
    return AdamSettings._make([*map(float, numbers), bool(options.maximize)])


class AdamW(Adam):
    """Adam, with a weight decay that shrinks the parameter and stays out of the averages."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1e-3,
        betas: tuple[float | Tensor, float | Tensor] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        capturable: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        super().__init__(
            params,
            lr=lr,
            betas=betas,
            eps=eps,
            weight_decay=weight_decay,
            amsgrad=amsgrad,
            foreach=foreach,
            maximize=maximize,
            capturable=capturable,
            differentiable=differentiable,
            fused=fused,
            decoupled_weight_decay=True,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for group in self.param_groups:  # even if it was Adam that saved them
            group["decoupled_weight_decay"] = True


class Adamax(Adaptive):
    """Adam, with a fading maximum of the slope's size in place of the root of its mean square."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 2e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        foreach: bool | None = None,
        *,
        maximize: bool = False,
        differentiable: bool = False,
        capturable: bool = False,
    ) -> None:
        super().__init__(
            params,
            lr=lr,
            betas=betas,
            eps=eps,
            weight_decay=weight_decay,
            foreach=foreach,
            maximize=maximize,
            differentiable=differentiable,
            capturable=capturable,
        )

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        return zeros(parameter, "exp_avg", "exp_inf")

    def _move(self, move: Move, options: Options) -> None:
        slope, (beta1, beta2) = decayed_slope(move, options), options.betas
        mean, peak = average_in(move.state["exp_avg"], slope, beta1), move.state["exp_inf"]
        peak.copy_((peak * beta2).maximum(slope.abs() + options.eps))
        descend(move.parameter, options.lr / _coverage(move, options)[0], mean, peak)


class NAdam(Adaptive):
    """Adam with Nesterov's look ahead, and a momentum that grows from half of `betas[0]`."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 2e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        momentum_decay: float = 4e-3,
        decoupled_weight_decay: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(
            params,
            lr=lr,
            betas=betas,
            eps=eps,
            weight_decay=weight_decay,
            momentum_decay=momentum_decay,
            decoupled_weight_decay=decoupled_weight_decay,
            maximize=maximize,
            foreach=foreach,
            capturable=capturable,
            differentiable=differentiable,
        )

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        product = host_scalar(1).to(parameter.device if group["capturable"] else "cpu")
        return {"mu_product": product, **zeros(parameter, "exp_avg", "exp_avg_sq")}

    def _move(self, move: Move, options: Options) -> None:
        slope = decayed_slope(move, options)
        mean, square = _moments(move, slope, options)
        root = (square / _coverage(move, options)[1]).sqrt() + options.eps
        now, ahead = (
            options.betas[0] * (1 - 0.96 ** (number * options.momentum_decay) / 2)
            for number in (move.number, move.number + 1)
        )
        stored = move.state["mu_product"].mul_(now)
        product = stored.clone() if options.keeps_tensors else stored.item()
        descend(move.parameter, options.lr * (1 - now) / (1 - product), slope, root)
        descend(move.parameter, options.lr * ahead / (1 - product * ahead), mean, root)


class RAdam(Adaptive):
    """Adam that trusts the mean square only as far as the number of slopes in it warrants."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        decoupled_weight_decay: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(
            params,
            lr=lr,
            betas=betas,
            eps=eps,
            weight_decay=weight_decay,
            maximize=maximize,
            foreach=foreach,
            capturable=capturable,
            decoupled_weight_decay=decoupled_weight_decay,
            differentiable=differentiable,
        )

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        return zeros(parameter, "exp_avg", "exp_avg_sq")

    def _move(self, move: Move, options: Options) -> None:
        mean, square = _moments(move, decayed_slope(move, options), options)
        first, second = _coverage(move, options)
        # The lengths of the plain averages that are as noisy as this one will get, and as it is.
        limit = 2 / (1 - options.betas[1]) - 1
        length = limit - 2 * move.number * (1 - second) / second

        def adaptive_scale() -> Tensor:
            trust = (length - 4) * (length - 2) * limit / ((limit - 4) * (limit - 2) * length)
            return (trust * second) ** 0.5 / (square.sqrt() + options.eps)

        direction, is_trusted = mean / first, length > _SHORTEST_RECTIFIED
        if options.capturable:
            direction = direction * adaptive_scale().where(is_trusted, 1.0)
        elif is_trusted:
            direction = direction * adaptive_scale()
        descend(move.parameter, options.lr, direction)
