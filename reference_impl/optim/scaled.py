"""Optimizers that follow the latest slope, with a step size for each element."""

from __future__ import annotations

from reference_impl._core.tensor import Tensor
from reference_impl.optim.adaptive import (
    Adaptive,
    Move,
    Options,
    State,
    average_in,
    average_square_in,
    decayed_slope,
    descend,
    filled,
    kept,
    zeros,
)
from reference_impl.optim.optimizer import Group, Params


class RMSprop(Adaptive):
    """Divides the slope by the root of its mean square or, if `centered`, of its variance."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0,
        momentum: float = 0,
        centered: bool = False,
        capturable: bool = False,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(
            params,
            lr=lr,
            momentum=momentum,
            alpha=alpha,
            eps=eps,
            centered=centered,
            weight_decay=weight_decay,
            capturable=capturable,
            foreach=foreach,
            maximize=maximize,
            differentiable=differentiable,
        )

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        optional = {"momentum_buffer": group["momentum"] > 0, "grad_avg": group["centered"]}
        return zeros(parameter, "square_avg", *(name for name in optional if optional[name]))

    def _move(self, move: Move, options: Options) -> None:
        slope = decayed_slope(move, options)
        square = average_square_in(move.state["square_avg"], slope, options.alpha)
        if options.centered:
            mean = kept(average_in(move.state["grad_avg"], slope, options.alpha))
            square = square.addcmul(mean, mean, value=-1)
        root = square.sqrt() + options.eps
        if options.momentum > 0:
            velocity = move.state["momentum_buffer"].mul_(options.momentum).addcdiv_(slope, root)
            descend(move.parameter, options.lr, velocity)
        else:
            descend(move.parameter, options.lr, slope, root)


class Adagrad(Adaptive):
    """Divides the slope by the root of the sum of all its squares so far."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1e-2,
        lr_decay: float = 0,
        weight_decay: float = 0,
        initial_accumulator_value: float = 0,
        eps: float = 1e-10,
        foreach: bool | None = None,
        *,
        maximize: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        super().__init__(
            params,
            lr=lr,
            lr_decay=lr_decay,
            eps=eps,
            weight_decay=weight_decay,
            initial_accumulator_value=initial_accumulator_value,
            foreach=foreach,
            maximize=maximize,
            differentiable=differentiable,
            fused=fused,
        )
        for group in self.param_groups:  # torch's has its state before the first step
            for parameter in group["params"]:
                self._state_of(parameter, group)

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        return {"sum": filled(parameter, self.defaults["initial_accumulator_value"])}

    def _move(self, move: Move, options: Options) -> None:
        slope = decayed_slope(move, options)
        root = move.state["sum"].addcmul_(slope, slope).sqrt() + options.eps
        rate = options.lr / (1 + (move.number - 1) * options.lr_decay)
        descend(move.parameter, rate, slope, root)


class Adadelta(Adaptive):
    """Scales the slope by the typical size of recent steps over that of recent slopes."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1.0,
        rho: float = 0.9,
        eps: float = 1e-6,
        weight_decay: float = 0,
        foreach: bool | None = None,
        *,
        capturable: bool = False,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        if rho > 1:
            raise ValueError(f"Adadelta: rho cannot be above 1, but is {rho}")
        super().__init__(
            params,
            lr=lr,
            rho=rho,
            eps=eps,
            weight_decay=weight_decay,
            maximize=maximize,
            capturable=capturable,
            foreach=foreach,
            differentiable=differentiable,
        )

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        return zeros(parameter, "square_avg", "acc_delta")

    def _move(self, move: Move, options: Options) -> None:
        slope, steps = decayed_slope(move, options), move.state["acc_delta"]
        slopes = average_square_in(move.state["square_avg"], slope, options.rho)
        direction = (steps + options.eps).sqrt() / (slopes + options.eps).sqrt() * slope
        average_square_in(steps, direction, options.rho)
        descend(move.parameter, options.lr, direction)


class Rprop(Adaptive):
    """Follows the slope's sign alone. A step grows while the sign holds, and shrinks at a flip."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1e-2,
        etas: tuple[float, float] = (0.5, 1.2),
        step_sizes: tuple[float, float] = (1e-6, 50),
        *,
        capturable: bool = False,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        if not 0 < etas[0] < 1 < etas[1]:
            raise ValueError(f"Rprop: etas must be one below 1 and one above, but are {etas}")
        super().__init__(
            params,
            lr=lr,
            etas=etas,
            step_sizes=step_sizes,
            foreach=foreach,
            maximize=maximize,
            differentiable=differentiable,
            capturable=capturable,
        )

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        return {**zeros(parameter, "prev"), "step_size": filled(parameter, group["lr"])}

    def _move(self, move: Move, options: Options) -> None:
        slope, (shrink, grow) = decayed_slope(move, options), options.etas
        agreement = (slope * move.state["prev"]).detach()
        flipped = agreement < 0
        factor = filled(slope, 1).masked_fill_(flipped, shrink).masked_fill_(agreement > 0, grow)
        size = move.state["step_size"].mul_(factor).clamp_(*options.step_sizes)
        slope = slope.masked_fill(flipped, 0)  # after a flip, an element rests for one step
        move.parameter.sub_(slope.sign().detach() * size)
        move.state["prev"].copy_(slope)
