"""Limited-memory BFGS, which treats all parameters as one real vector."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import enable_grad, no_grad
from reference_impl._ops.aliasing import view_as_real
from reference_impl._ops.creation import zeros_like
from reference_impl._ops.joining import cat
from reference_impl.optim.line_search import LineSearch, Point
from reference_impl.optim.optimizer import Optimizer, Params
from reference_impl.optim.options import check_options

_LEAST_CURVATURE = 1e-10


class LBFGS(Optimizer):
    """Newton's method, with the curvature estimated from the latest steps.

    The state belongs to the first parameter. `old_stps` holds those steps, `old_dirs` the changes
    of the gradient that they caused, and `ro` the inverses of the products of the two.
    """

    def __init__(
        self,
        params: Params,
        lr: float | Tensor = 1,
        max_iter: int = 20,
        max_eval: int | None = None,
        tolerance_grad: float = 1e-7,
        tolerance_change: float = 1e-9,
        history_size: int = 100,
        line_search_fn: str | None = None,
    ) -> None:
        defaults = {
            "lr": lr,
            "max_iter": max_iter,
            "max_eval": max_iter * 5 // 4 if max_eval is None else max_eval,
            "tolerance_grad": tolerance_grad,
            "tolerance_change": tolerance_change,
            "history_size": history_size,
            "line_search_fn": line_search_fn,
        }
        check_options("LBFGS", defaults)
        super().__init__(params, defaults)
        if len(self.param_groups) != 1:
            raise ValueError(f"LBFGS: takes one parameter group, not {len(self.param_groups)}")

    @no_grad()
    def step(self, closure: Callable[[], Any]) -> Any:  # type: ignore[override]
        """Iterate up to `max_iter` times, and return the closure's first loss."""
        (group,) = self.param_groups
        state = self.state[group["params"][0]]
        state.update({"func_evals": 0, "n_iter": 0} | state)
        last_evaluation = state["func_evals"] + group["max_eval"]
        first_loss, grad = self._evaluate(closure, state)
        loss = float(first_loss)
        for remaining in reversed(range(group["max_iter"])):
            if grad.abs().max() <= group["tolerance_grad"]:
                break
            _plan_move(state, grad, loss, float(group["lr"]), group["history_size"])
            start = Point(0.0, loss, grad.dot(state["d"]).item(), grad)
            if start.slope > -group["tolerance_change"]:
                break
            if group["line_search_fn"] is None:
                self._shift(state["d"], state["t"])
                if remaining:
                    found, grad = self._evaluate(closure, state)
                    loss = float(found)
            else:
                spare = last_evaluation - state["func_evals"]
                state["t"], loss, _, grad = self._search(closure, state, start, spare)
                self._shift(state["d"], state["t"])
            if (
                state["func_evals"] >= last_evaluation
                or (state["d"] * state["t"]).abs().max() <= group["tolerance_change"]
                or abs(loss - start.loss) < group["tolerance_change"]
            ):
                break
        return first_loss

    def _evaluate(self, closure: Callable[[], Any], state: dict[str, Any]) -> tuple[Any, Tensor]:
        """The loss and its gradient."""
        with enable_grad():
            loss = closure()
        state["func_evals"] += 1
        grads = [zeros_like(p) if p.grad is None else p.grad for p in self._all_parameters()]
        return loss, cat([_real(grad).reshape(-1) for grad in grads])

    def _shift(self, direction: Tensor, size: float) -> None:
        parameters = [_real(parameter) for parameter in self._all_parameters()]
        parts = direction.split([parameter.numel() for parameter in parameters])
        for parameter, part in zip(parameters, parts, strict=True):
            parameter.add_(part.view_as(parameter), alpha=float(size))

    def _search(
        self, closure: Callable[[], Any], state: dict[str, Any], start: Point, spare: int
    ) -> Point:
        (group,), direction = self.param_groups, state["d"]
        if group["line_search_fn"] != "strong_wolfe":
            raise RuntimeError(f"LBFGS: {group['line_search_fn']!r} is not 'strong_wolfe' or None")
        origin = [parameter.clone() for parameter in group["params"]]

        def probe(size: float) -> Point:
            self._shift(direction, size)
            loss, grad = self._evaluate(closure, state)
            for parameter, value in zip(group["params"], origin, strict=True):
                parameter.copy_(value)
            return Point(size, float(loss), grad.dot(direction).item(), grad)

        resolution = (group["tolerance_change"] / direction.abs().max()).item()
        return LineSearch(probe, start, spare, resolution).run(state["t"])


def _plan_move(state: dict[str, Any], grad: Tensor, loss: float, lr: float, history: int) -> None:
    """Choose the direction `d` and the step size `t`."""
    state["n_iter"] += 1
    if state["n_iter"] == 1:
        state.update(old_dirs=[], old_stps=[], ro=[], H_diag=1)
        lr /= max(1.0, grad.abs().sum().item())
    else:
        step, change = state["d"] * state["t"], grad - state["prev_flat_grad"]
        if (curvature := change.dot(step)) > _LEAST_CURVATURE:
            for name, latest in ("old_dirs", change), ("old_stps", step), ("ro", 1 / curvature):
                state[name] = [*state[name], latest][-history:]
            state["H_diag"] = curvature / change.dot(change)
    state.update(d=_times_inverse_hessian(state, -grad), t=lr, prev_flat_grad=grad, prev_loss=loss)


def _times_inverse_hessian(state: dict[str, Any], vector: Tensor) -> Tensor:
    history = list(zip(state["old_stps"], state["old_dirs"], state["ro"], strict=True))
    shares = []
    for step, change, inverse in reversed(history):
        shares.append(step.dot(vector) * inverse)
        vector = vector.addcmul(change, shares[-1], value=-1)
    vector = vector * state["H_diag"]
    for step, change, inverse in history:
        vector = vector.addcmul(step, shares.pop() - change.dot(vector) * inverse)
    return vector


def _real(tensor: Tensor) -> Tensor:
    return view_as_real(tensor) if tensor.is_complex() else tensor
