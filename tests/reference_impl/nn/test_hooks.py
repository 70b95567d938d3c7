import pytest


@pytest.fixture
def scale(t):
    class Scale(t.nn.Module):
        def forward(self, x, factor=2):
            return x * factor

    return Scale()


def listed(grads):
    return [None if grad is None else grad.tolist() for grad in grads]


def test_forward_hooks_run_in_order_until_removed(scale):
    with (
        scale.register_forward_pre_hook(lambda module, args: args[0] + "a"),
        scale.register_forward_pre_hook(lambda module, args: args[0] + "b", prepend=True),
        scale.register_forward_hook(lambda module, args, output: output + "c"),
        scale.register_forward_hook(lambda module, args, output: None),
    ):
        assert scale("x") == "xbaxbac"
    assert scale("x") == "xx"


def test_hooks_with_keywords(scale):
    scale.register_forward_pre_hook(lambda m, args, kwargs: (args, {"factor": 3}), with_kwargs=True)
    scale.register_forward_hook(lambda m, args, kwargs, output: (output, kwargs), with_kwargs=True)
    assert scale(1) == (3, {"factor": 3})
    scale.register_forward_pre_hook(lambda m, args, kwargs: args, with_kwargs=True)
    with pytest.raises(RuntimeError):
        scale(1)


def test_only_always_call_hooks_run_after_an_error(scale):
    seen = []
    scale.register_forward_hook(lambda m, args, output: seen.append("usual"))
    scale.register_forward_hook(lambda m, args, output: seen.append(output), always_call=True)
    with pytest.raises(TypeError):
        scale(None)
    assert seen == [None]


def test_a_hook_may_remove_itself(scale):
    handle = scale.register_forward_hook(lambda m, args, output: handle.remove() or -output)
    assert [scale(1), scale(1)] == [-2, 2]


def test_backward_hooks_see_and_replace_gradients(t, scale):
    seen = []

    def hook(module, grad_input, grad_output):
        seen.append((listed(grad_input), listed(grad_output)))
        return grad_input[0] + 1, None

    scale.register_full_backward_pre_hook(lambda module, grad_output: (grad_output[0] * 10,))
    scale.register_full_backward_hook(hook)
    x = t.ones(1, requires_grad=True)
    scale(x, 3).sum().backward()
    assert seen == [([[30], None], [[10]])]
    assert x.grad.tolist() == [31]


@pytest.mark.filterwarnings("ignore:Full backward hook")
def test_a_backward_hook_runs_although_no_argument_requires_grad(t):
    layer, seen = t.nn.Linear(1, 1), []
    layer.register_full_backward_hook(lambda m, *grads: seen.extend(map(listed, grads)))
    layer(t.ones(1)).sum().backward()
    assert seen == [[None], [[1]]]


def test_backward_hooks_with_unused_arguments_and_outputs(t):
    class Fork(t.nn.Module):
        def forward(self, x, unused):
            return x * 2, "text", x * 3

    fork, seen = Fork(), []
    fork.register_full_backward_hook(lambda m, *grads: seen.extend(map(listed, grads)))
    x, unused = t.ones(1, requires_grad=True), t.ones(1, requires_grad=True)
    fork(x, unused)[2].sum().backward()
    assert seen == [[[3], [0]], [None, None, [1]]]


def test_state_hooks_can_rename_and_forgive(t):
    def shorten(module, state, prefix, metadata):
        state[prefix + "w"] = state.pop(prefix + "weight")
        del state[prefix + "bias"]

    def restore(module, state, prefix, *rest):
        state[prefix + "weight"] = state.pop(prefix + "w") * 0

    layer, seen = t.nn.Linear(1, 1), []
    model = t.nn.Sequential(layer)
    layer.register_state_dict_pre_hook(lambda module, *options: seen.append(options))
    layer.register_state_dict_post_hook(shorten)
    layer.register_load_state_dict_pre_hook(restore)
    layer.register_load_state_dict_post_hook(lambda module, keys: keys.missing_keys.clear())
    state = model.state_dict()
    model.load_state_dict(state)
    assert (list(state), seen, layer.weight.item()) == (["0.w"], [("0.", False)], 0)
