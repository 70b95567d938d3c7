"""Stochastic gradient descent."""

from __future__ import annotations

from reference_impl._core.tensor import Tensor
from reference_impl._ops.optimizer_steps import SGDSettings, Step, sgd_step, sgd_steps
from reference_impl.optim.optimizer import Group, Optimizer, Params
from reference_impl.optim.options import check_options


class SGD(Optimizer):
    """Gradient descent, with optional momentum and weight decay.

    `foreach` and `fused` are checked and kept, but the fastest path is always taken.

    >>> x = torch.tensor([1.0], requires_grad=True)
    >>> optimizer = SGD([x], lr=0.25)
    >>> (x * x).sum().backward()
    >>> optimizer.step()
    >>> x
    tensor([0.5000], requires_grad=True)
    """

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1e-3,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float | Tensor = 0,
        nesterov: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        defaults = SGDSettings(lr, momentum, dampening, weight_decay, nesterov)._asdict()
        if nesterov and (not momentum or dampening):
            raise ValueError("SGD: nesterov needs a momentum, and no dampening")
        defaults.update(
            maximize=maximize, foreach=foreach, differentiable=differentiable, fused=fused
        )
        check_options("SGD", defaults)
        super().__init__(params, defaults)

    def _update(self, group: Group) -> None:
        settings = SGDSettings(*(group[name] for name in SGDSettings._fields))
        under_way: list[Step] = []
        for parameter in group["params"]:
            if (grad := parameter._grad) is None:
                continue
            state = self.state[parameter] if settings.momentum else {}
            slope = -grad if group["maximize"] else grad
            if (velocity := state.get("momentum_buffer")) is None:
                state["momentum_buffer"] = sgd_step(parameter, slope, None, settings)
            else:
                under_way.append((parameter, slope, velocity))
        sgd_steps(under_way, settings)
