"""Gradients: the backward pass, its switches, and user-defined operations."""

from reference_impl._graph.calls import backward, grad
from reference_impl._graph.modes import enable_grad, inference_mode, no_grad, set_grad_enabled
from reference_impl.autograd.function import Function
from reference_impl.autograd.gradcheck import gradcheck, gradgradcheck

__all__ = [
    "Function",
    "backward",
    "enable_grad",
    "grad",
    "gradcheck",
    "gradgradcheck",
    "inference_mode",
    "no_grad",
    "set_grad_enabled",
]
