import copy
import pickle
from collections import OrderedDict

import pytest


def network(t):
    nn = t.nn
    return nn.Sequential(nn.Conv2d(2, 3, 2), nn.BatchNorm2d(3), nn.Sequential(nn.Linear(1, 2)))


def names(pairs):
    return [name for name, _ in pairs]


def test_assignment_registers_by_kind(t):
    module = t.nn.Module()
    module.weight = module.child = module.plain = t.ones(1)
    module.weight = t.nn.Parameter(t.ones(1))
    module.child = t.nn.Linear(1, 1, bias=False)
    module.kept = t.nn.Buffer(t.ones(1))
    module.unsaved = t.nn.Buffer(t.ones(1), persistent=False)
    module.unsaved = t.zeros(1)
    assert list(module.state_dict()) == ["weight", "kept", "child.weight"]
    assert names(module.named_buffers()) == ["kept", "unsaved"]
    assert {"weight", "child", "kept", "plain"} <= set(dir(module))
    module.child = None
    del module.weight
    assert list(module.state_dict()) == ["kept"]
    assert not hasattr(module, "weight")


def test_a_parameter_is_a_leaf_on_the_same_memory(t):
    data = t.zeros(2)
    parameter = t.nn.Parameter(data)
    data.add_(1)
    assert parameter.tolist() == [1, 1]
    assert parameter.is_leaf and parameter.requires_grad and not data.requires_grad
    assert type(parameter * 2) is type(parameter.data) is type(t.nn.Buffer(data)) is t.Tensor


@pytest.mark.parametrize(
    ("error", "misuse"),
    [
        (TypeError, lambda t, m: setattr(m[0], "weight", t.ones(1))),
        (TypeError, lambda t, m: setattr(m[1], "running_mean", 3)),
        (TypeError, lambda t, m: setattr(m, "0", t.ones(1))),
        (TypeError, lambda t, m: m.register_buffer(1, None)),
        (KeyError, lambda t, m: m.register_parameter("a.b", None)),
        (KeyError, lambda t, m: m.add_module("training", None)),
        (AttributeError, lambda t, m: setattr(object.__new__(t.nn.Module), "child", m)),
        (AttributeError, lambda t, m: m.get_submodule("0.weight")),
        (AttributeError, lambda t, m: m.get_parameter("1.running_mean")),
        (AttributeError, lambda t, m: m.get_buffer("1.weight")),
        (AttributeError, lambda t, m: m.set_submodule("2.1", m[0], strict=True)),
        (ValueError, lambda t, m: m.train("yes")),
        (TypeError, lambda t, m: m.to(t.int32)),
        (TypeError, lambda t, m: m.load_state_dict([])),
        (IndexError, lambda t, m: m[3]),
        (IndexError, lambda t, m: m.insert(4, m[0])),
        (ValueError, lambda t, m: m * 0),
        (TypeError, lambda t, m: t.nn.ModuleList([3])),
        (NotImplementedError, lambda t, m: t.nn.ModuleList()(1)),
        (RuntimeError, lambda t, m: t.nn.Parameter(t.tensor([1]))),
    ],
)
def test_misuse(t, error, misuse):
    model = network(t)
    with pytest.raises(error):
        misuse(t, model)


def test_shared_members_are_walked_once_but_saved_everywhere(t):
    first, second = t.nn.Linear(1, 1, bias=False), t.nn.Linear(1, 1, bias=False)
    second.weight = first.weight
    model = t.nn.Sequential(first, second, first)
    everywhere = ["0.weight", "1.weight", "2.weight"]
    assert names(model.named_modules()) == ["", "0", "1"]
    assert list(model.children()) == [first, second]
    assert names(model.named_parameters(prefix="net")) == ["net.0.weight"]
    assert names(model.named_parameters(remove_duplicate=False)) == everywhere
    assert list(model.state_dict()) == everywhere
    assert not list(model.parameters(recurse=False))


def test_members_by_path(t):
    model = network(t)
    assert model.get_submodule("") is model
    assert model.get_parameter("2.0.bias") is model[2][0].bias
    assert model.get_buffer("1.running_var") is model[1].running_var
    model.set_submodule("2.0", model[0])
    assert model.get_submodule("2.0") is model[0]


def test_settings_reach_the_whole_tree(t):
    model, visited = network(t), []
    model.eval().requires_grad_(False).apply(visited.append)
    assert visited == [model[0], model[1], model[2][0], model[2], model]
    assert not any(module.training for module in model.modules())
    assert not any(parameter.requires_grad for parameter in model.parameters())


def test_conversion_keeps_parameters_and_spares_integers(t):
    model = network(t)
    weight = model[0].weight
    weight.grad = t.ones_like(weight)
    model.to("cpu", t.float64, memory_format=t.channels_last)
    assert model[0].weight is weight
    assert weight.dtype is weight.grad.dtype is model[1].running_mean.dtype is t.float64
    assert weight.stride() == weight.grad.stride() == (8, 1, 4, 2)
    assert model.half()[1].running_var.dtype is t.float16
    assert model[1].num_batches_tracked.dtype is t.int64
    assert model.type(t.float32)[1].num_batches_tracked.dtype is t.float32


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_copies_are_independent_and_keep_ties(t, duplicate):
    model = network(t)
    model[1].weight = model[0].bias
    twin = duplicate(model)
    assert repr(twin) == repr(model)
    assert twin[1].weight is twin[0].bias
    assert type(twin[0].weight) is t.nn.Parameter and twin[0].weight.requires_grad
    assert twin[0].weight.tolist() == model[0].weight.tolist()
    t.nn.init.zeros_(twin[0].weight)
    assert twin[0].weight.tolist() != model[0].weight.tolist()


def test_loading_copies_or_adopts(t):
    model, state = network(t), network(t).double().state_dict()
    weight = model[0].weight
    assert repr(model.load_state_dict(state)) == "<All keys matched successfully>"
    assert model[0].weight is weight and weight.dtype is t.float32
    assert weight.tolist() == state["0.weight"].tolist()
    model.load_state_dict(state, assign=True)
    assert model[0].weight.data_ptr() == state["0.weight"].data_ptr()
    assert model[0].weight.requires_grad and model[1].running_mean is state["1.running_mean"]


def test_loading_reports_what_does_not_fit(t):
    model = network(t)
    state = {**model.state_dict(), "stray": 1, "0.weight.x": 2, "2.5.bias": 3}
    del state["0.bias"], state["1.num_batches_tracked"]
    result = model.load_state_dict(state, strict=False)
    assert result.missing_keys == ["0.bias"]
    assert result.unexpected_keys == ["stray", "0.weight.x", "2.5.bias"]
    with pytest.raises(RuntimeError, match=r"0\.bias"):
        model.load_state_dict(state)
    with pytest.raises(RuntimeError, match=r"0\.bias"):
        model.load_state_dict({"0.bias": t.ones(1)}, strict=False)


def test_extra_state(t):
    class Counter(t.nn.Module):
        count = 4

        def get_extra_state(self):
            return self.count

        def set_extra_state(self, state):
            self.count = state

    model = t.nn.Sequential(Counter())
    assert model.state_dict() == {"0._extra_state": 4}
    model.load_state_dict({"0._extra_state": 5})
    assert model[0].count == 5


def test_sequences_of_modules(t):
    a, b, c = t.nn.ReLU(), t.nn.Tanh(), t.nn.Sigmoid()
    for sequence in (t.nn.Sequential(a), t.nn.ModuleList([a])):
        sequence.append(b).extend([c]).insert(2, a)
        assert list(sequence) == [a, b, a, c]
        assert sequence.pop(1) is b
        sequence[-2] = b
        assert list(sequence[1:] + sequence[:1]) == [b, c, a]
        assert names(sequence.named_children()) == ["0", "1", "2"]
    named = t.nn.Sequential(OrderedDict(first=a, second=b))
    assert names(named[1:].named_children()) == ["second"]
    assert list(2 * named) == [a, b, a, b]


def test_a_dictionary_of_modules(t):
    a, b = t.nn.ReLU(), t.nn.Linear(1, 1, bias=False)
    modules = t.nn.ModuleDict({"z": a})
    modules.update([("y", b)])
    assert list(modules.items()) == [("z", a), ("y", b)]
    assert modules.pop("z") is a and "z" not in modules
    assert list(modules.state_dict()) == ["y.weight"]


def test_repr_nests_and_folds_repeats(t):
    repeats = t.nn.ModuleList([t.nn.Sequential(t.nn.Tanh())] * 2 + [t.nn.ReLU()])
    assert repr(t.nn.ModuleDict({"all": repeats, "none": None})).splitlines() == [
        "ModuleDict(",
        "  (all): ModuleList(",
        "    (0-1): 2 x Sequential(",
        "      (0): Tanh()",
        "    )",
        "    (2): ReLU()",
        "  )",
        "  (none): None",
        ")",
    ]


def test_zeroing_reaches_a_gradient_that_is_part_of_a_flat_buffer(t):
    layer, flat = t.nn.Linear(1, 2), t.ones(3)
    layer.bias.grad = flat[:2]
    layer.zero_grad(set_to_none=False)
    assert flat.tolist() == [0, 0, 1]


def test_a_sequential_is_repeated_in_place(t):
    layers = same = t.nn.Sequential(t.nn.ReLU(), t.nn.Tanh())
    layers *= 2
    assert layers is same
    assert [type(each).__name__ for each in same] == ["ReLU", "Tanh"] * 2


def test_a_convolution_takes_the_weight_that_a_subclass_computes(t):
    layer = t.nn.Conv1d(1, 1, 3, padding=1, padding_mode="reflect")
    result = layer._conv_forward(t.arange(4.0).view(1, 4), t.ones(1, 1, 3), None)
    assert result.tolist() == [[2, 3, 6, 7]]
