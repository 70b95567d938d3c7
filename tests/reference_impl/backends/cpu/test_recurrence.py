import numpy as np
import pytest
import torch

import reference_impl


def results(library, kind, arrays, state, order):
    """Outputs and gradients, of a layer in two directions over sequences of many lengths."""
    dtype = library.float64 if library is torch else library.float32
    input, *weights = (library.tensor(each).to(dtype).requires_grad_() for each in arrays)
    first = library.tensor(state).to(dtype).requires_grad_()
    sizes = library.tensor([29] * 20 + [17] * 9 + [2, 1])
    hx = (first, first * 2) if kind == "lstm" else first
    outputs = getattr(library, kind)(input, sizes, hx, weights, True, 1, 0.0, True, True)
    leaves, loss = [input, first, *weights], sum(each.sin().sum() for each in outputs)
    grads = library.autograd.grad(loss, leaves, create_graph=order == 2)
    if order == 2:
        grads = library.autograd.grad(sum((each * each).sum() for each in grads), leaves)
    return [each.detach().numpy() for each in (*outputs, *grads)]


@pytest.mark.parametrize(("kind", "gates"), [("lstm", 4), ("gru", 3), ("rnn_tanh", 1)])
@pytest.mark.parametrize(("width", "order"), [(3, 2), (83, 1)])
def test_a_sweep_matches_torch(kernels, random, assert_close, kind, gates, width, order):
    shapes = [(gates * width, 5), (gates * width, width), (gates * width,), (gates * width,)] * 2
    arrays = [random(736, 5), *[random(*shape) / np.float32(width**0.5 * 2) for shape in shapes]]
    call = kind, arrays, random(2, 29, width), order
    for found, expected in zip(results(reference_impl, *call), results(torch, *call), strict=True):
        assert_close(found, expected, 1e-5)
