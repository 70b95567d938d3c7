import gc
import threading
import weakref

import pytest
import torch

import reference_impl


@pytest.fixture(params=[reference_impl, torch], ids=lambda lib: lib.__name__)
def t(request):
    """Each test states torch's behaviour, and runs on torch too to prove it."""
    return request.param


def function(t, forward, backward, **more):
    members = {"forward": forward, "backward": backward, **more}
    return type("Custom", (t.autograd.Function,), {k: staticmethod(v) for k, v in members.items()})


def leaf(t):
    return t.tensor([1.0, 2.0], requires_grad=True)


def test_a_saved_output_gives_second_gradients(t):
    def forward(ctx, x):
        ctx.save_for_backward(result := x * x)
        ctx.x = x
        return result

    square = function(t, forward, lambda ctx, grad: 2 * grad * ctx.saved_tensors[0] / ctx.x)
    x = leaf(t)
    (first,) = t.autograd.grad(square.apply(x).sum(), x, create_graph=True)
    assert first.tolist() == [2, 4]
    assert t.autograd.grad(first.sum(), x)[0].tolist() == [2, 2]


def test_other_arguments_and_unused_outputs(t):
    def forward(ctx, scale, x):
        ctx.mark_non_differentiable(flags := x * 0)
        return x * scale, "text", x + 1, flags

    def backward(ctx, first, text, unused, flags):
        assert (ctx.needs_input_grad, text, unused.tolist()) == ((False, True), None, [0, 0])
        return None, first * 3

    x = leaf(t)
    scaled, text, _, flags = function(t, forward, backward).apply(3, x)
    scaled.sum().backward()
    assert (x.grad.tolist(), text, flags.requires_grad) == ([3, 3], "text", False)


def test_setup_context(t):
    def setup_context(ctx, inputs, output):
        ctx.save_for_backward(*inputs)

    def backward(ctx, grad):
        return grad * ctx.saved_tensors[0]

    x = leaf(t)
    function(t, lambda x: x * x / 2, backward, setup_context=setup_context).apply(
        x
    ).sum().backward()
    assert x.grad.tolist() == [1, 2]


def test_a_dirty_view_rewrites_its_bases_history(t):
    def forward(ctx, x):
        ctx.mark_dirty(x.mul_(5))
        return x

    x = leaf(t)
    y = x * 1
    function(t, forward, lambda ctx, grad: grad * 5).apply(y[1:])
    y.sum().backward()
    assert x.grad.tolist() == [1, 5]


def test_returning_an_input_gives_a_view_that_refuses_writes(t):
    x = leaf(t)
    y = function(t, lambda ctx, x: x, lambda ctx, grad: -grad).apply(x * 1)
    y.sum().backward()
    assert x.grad.tolist() == [-1, -1]
    with pytest.raises(RuntimeError):
        y.add_(1)


@pytest.mark.parametrize("backward", [lambda c, g: (g, g), lambda c, g: g.new_ones(3)])
def test_a_wrong_gradient_is_refused(t, backward):
    with pytest.raises(RuntimeError):
        function(t, lambda ctx, x: x * 1, backward).apply(leaf(t)).sum().backward()


def test_a_gradient_that_the_user_keeps_is_never_overwritten(t):
    kept, x = t.ones(2), leaf(t)
    custom = function(t, lambda ctx, x: x * 1, lambda ctx, grad: kept)
    (custom.apply(x) + custom.apply(x)).sum().backward()
    x.grad.add_(1)
    assert (x.grad.tolist(), kept.tolist()) == ([3, 3], [1, 1])


def test_once_differentiable(t):
    backward = t.autograd.function.once_differentiable(lambda ctx, grad: grad * 2)
    x = leaf(t)
    y = function(t, lambda ctx, x: x * 2, backward).apply(x)
    (first,) = t.autograd.grad((y * y).sum(), x, create_graph=True)
    assert first.tolist() == [8, 16]
    with pytest.raises(RuntimeError):
        first.sum().backward()


def test_grad_mode_belongs_to_a_thread_and_to_a_generator(t):
    @t.no_grad()
    def modes():
        while True:
            yield t.is_grad_enabled()

    assert (next(modes()), t.is_grad_enabled()) == (False, True)
    seen = []
    with t.no_grad():
        thread = threading.Thread(target=lambda: seen.append(t.is_grad_enabled()))
        thread.start()
        thread.join()
    assert seen == [True]


def test_a_long_chain_needs_no_recursion(t):
    y = x = leaf(t)
    for _ in range(20_000):
        y = y + 1
    y.sum().backward()
    assert x.grad.tolist() == [1, 1]


def test_a_graph_is_freed_without_the_cycle_collector(t):
    gc.disable()
    try:
        hidden = leaf(t).exp().relu_()
        watcher, loss = weakref.ref(hidden), (hidden * hidden).sum()
        del hidden, loss
        assert watcher() is None
    finally:
        gc.enable()
