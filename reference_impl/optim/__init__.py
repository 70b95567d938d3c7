"""Optimizers, which update parameters from their gradients."""

from reference_impl.optim.optimizer import Optimizer
from reference_impl.optim.sgd import SGD

__all__ = ["SGD", "Optimizer"]
