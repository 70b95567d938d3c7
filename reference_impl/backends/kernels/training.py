"""Batch normalization, and optimizers' steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_impl.backends.kernels.arguments import Array


class TrainingKernels:
    def batch_norm(
        self,
        input: Array,
        weight: Array | None,
        bias: Array | None,
        running_mean: Array | None,
        running_var: Array | None,
        training: bool,
        momentum: float,
        eps: float,
    ) -> tuple[Array, Array, Array] | None:
        """The result, and each channel's mean and inverse standard deviation as they were used.

        In training, it also updates the running statistics in place.
        """
        return None

    def batch_norm_grads(
        self,
        grad: Array,
        input: Array,
        weight: Array | None,
        mean: Array,
        inverse_std: Array,
        training: bool,
    ) -> tuple[Array, Array, Array] | None:
        """The gradients of `batch_norm` for its input, weight and bias."""
        return None

    def increment(self, count: Array) -> Array | None:
        """Add one in place to a 0-d array, such as a norm's count of batches, and return it."""
        return None

    def sgd_step(
        self,
        parameter: Array,
        grad: Array,
        velocity: Array,
        lr: float,
        momentum: float,
        dampening: float,
        weight_decay: float,
        nesterov: bool,
    ) -> Array | None:
        """Update `velocity` and `parameter` in place, and return the parameter."""
        return None

    @property
    def has_sgd_steps(self) -> bool:
        """If not, the first parameter's step can start before the others are even looked at."""
        return type(self).sgd_steps is not TrainingKernels.sgd_steps

    def sgd_steps(
        self,
        parameters: Sequence[Array],
        grads: Sequence[Array],
        velocities: Sequence[Array],
        *settings: Any,
    ) -> Sequence[Array] | None:
        """`sgd_step` with the same settings on all these distinct parameters, or on none."""
        return None

    def adam_step(
        self,
        parameter: Array,
        grad: Array,
        mean: Array,
        square: Array,
        peak: Array | None,
        rate: float,
        beta1: float,
        beta2: float,
        root_scale: float,
        eps: float,
        weight_decay: float,
        shrink: float,
        maximize: bool,
    ) -> Array | None:
        """Update all but `grad` in place, and return the parameter.

        The slope is `grad`, negated if `maximize`, plus `weight_decay * parameter`. `mean` and
        `square` are moving averages of it and of its square. If there is a `peak`, it keeps the
        largest `square`, and stands for it in the parameter's new value:
        `shrink * parameter - rate * mean / (root_scale * sqrt(square) + eps)`.
        """
        return None
