"""Averaged stochastic gradient descent."""

from __future__ import annotations

from reference_impl._core.tensor import Tensor
from reference_impl.optim.adaptive import (
    Adaptive,
    Move,
    Options,
    State,
    decayed_slope,
    descend,
    host_scalar,
    kept,
    zeros,
)
from reference_impl.optim.optimizer import Group, Params


class ASGD(Adaptive):
    """Descent at a falling rate `eta`, which keeps in `ax` the average from step `t0` on."""

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1e-2,
        lambd: float = 1e-4,
        alpha: float = 0.75,
        t0: float = 1e6,
        weight_decay: float = 0,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
        capturable: bool = False,
    ) -> None:
        super().__init__(
            params,
            lr=lr,
            lambd=lambd,
            alpha=alpha,
            t0=t0,
            weight_decay=weight_decay,
            foreach=foreach,
            maximize=maximize,
            differentiable=differentiable,
            capturable=capturable,
        )

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        eta, mu = (host_scalar(value).to(parameter.device) for value in (float(group["lr"]), 1))
        return {"eta": eta, "mu": mu, **zeros(parameter, "ax")}

    def _move(self, move: Move, options: Options) -> None:
        parameter, state, slope = move.parameter, move.state, decayed_slope(move, options)
        rate = state["eta"].clone() if options.keeps_tensors else state["eta"].item()
        descend(parameter.mul_(1 - options.lambd * rate), rate, slope)
        state["ax"].lerp_(kept(parameter), state["mu"].to(parameter.dtype, copy=True))
        slowing = (1 + options.lambd * options.lr * move.number) ** options.alpha
        state["eta"].fill_(options.lr / slowing)
        state["mu"].fill_(move.number - options.t0).clamp_(min=1).reciprocal_()
