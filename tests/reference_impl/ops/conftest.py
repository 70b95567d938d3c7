import math
import warnings

import numpy as np
import pytest
import torch

import reference_impl


def _evaluate(expression, lib):
    """The results of an expression, then their first and second gradients."""
    random = np.random.default_rng(0)
    leaves = []

    def leaf(values, dtype=lib.float64):
        leaves.append(lib.tensor(values, dtype=dtype, requires_grad=True))
        return leaves[-1]

    def noise(shape, dtype):
        real, imaginary = random.normal(size=(2, *shape))
        return lib.tensor(real + 1j * imaginary if dtype.is_complex else real, dtype=dtype)

    names = {"torch": lib, "F": lib.nn.functional, "inf": math.inf, "nan": math.nan, "leaf": leaf}
    names["real"] = lambda *shape: leaf(noise(shape, lib.float64).numpy())
    names["cplx"] = lambda *shape: leaf(noise(shape, lib.complex128).numpy(), lib.complex128)
    result = eval(expression, names)
    seen = latest = list(result) if isinstance(result, tuple) else [result]
    for _ in range(2):
        outputs = [tensor for tensor in latest if tensor.requires_grad]
        latest = [lib.zeros_like(tensor) for tensor in leaves]
        seeds = [noise(tensor.shape, tensor.dtype) for tensor in outputs]
        if outputs:
            grads = lib.autograd.grad(outputs, leaves, seeds, create_graph=True, allow_unused=True)
            latest = [a if b is None else b for a, b in zip(latest, grads, strict=True)]
        seen = seen + latest
    return seen


def _expect_drift(request, expression):
    """reference_impl follows torch 2.13. A comment marks what a later release has changed."""
    _, _, release = expression.partition("# changed in torch ")
    if release and torch.__version__ >= release:
        request.applymarker(pytest.mark.xfail(reason=f"changed in torch {release}", strict=True))


@pytest.fixture
def matches_torch(request):
    """Checks an expression, in which `real`, `cplx` and `leaf` make differentiable tensors."""

    def check(expression):
        _expect_drift(request, expression)
        with warnings.catch_warnings(action="ignore"):
            pairs = zip(
                *(_evaluate(expression, lib) for lib in (reference_impl, torch)), strict=True
            )
        for ours, theirs in pairs:
            assert (str(ours.dtype), ours.shape) == (str(theirs.dtype), theirs.shape)
            values = (np.array(tensor.clone().tolist(), complex) for tensor in (ours, theirs))
            np.testing.assert_allclose(*values, rtol=1e-6, atol=1e-12)

    return check


@pytest.fixture
def fails_like_torch(request):
    """Checks that an expression raises the same class of error on both libraries."""

    def check(expression):
        _expect_drift(request, expression)
        classes = []
        for lib in (reference_impl, torch):
            with pytest.raises((RuntimeError, IndexError, ValueError, TypeError)) as caught:
                _evaluate(expression, lib)
            classes.append(caught.type)
        assert classes[0] is classes[1]

    return check
