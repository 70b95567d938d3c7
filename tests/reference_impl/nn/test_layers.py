import inspect

import numpy as np
import pytest
import torch

import reference_impl

LAYERS = [
    (lambda nn: nn.Linear(3, 2), (4, 3)),
    (lambda nn: nn.Linear(3, 2, bias=False), (3,)),
    (lambda nn: nn.Identity(5, unused=True), (3,)),
    (lambda nn: nn.Flatten(), (2, 3, 4)),
    (lambda nn: nn.Conv1d(2, 4, 3, 2, 1, groups=2), (2, 2, 7)),
    (lambda nn: nn.Conv1d(2, 2, 4, padding="same", padding_mode="circular"), (2, 7)),
    (lambda nn: nn.Conv1d(2, 2, 2, padding="valid", padding_mode="reflect"), (2, 7)),
    (lambda nn: nn.Conv2d(2, 3, (2, 3), padding=(1, 2), padding_mode="reflect"), (1, 2, 5, 6)),
    (lambda nn: nn.Conv2d(2, 3, 3, padding="same", dilation=[1, 2], bias=False), (1, 2, 5, 6)),
    (lambda nn: nn.Conv3d(1, 2, 2, padding=1, padding_mode="replicate"), (1, 1, 3, 3, 3)),
    (lambda nn: nn.ConvTranspose1d(2, 4, 3, 2, 1, 1, groups=2), (2, 2, 4)),
    (lambda nn: nn.ConvTranspose2d(2, 3, (2, 3), (2, 1), dilation=2), (1, 2, 3, 3)),
    (lambda nn: nn.ConvTranspose3d(2, 1, 2, bias=False), (2, 2, 2, 2)),
    (lambda nn: nn.BatchNorm1d(3, momentum=None), (5, 3)),
    (lambda nn: nn.BatchNorm1d(3, affine=False), (2, 3, 4)),
    (lambda nn: nn.BatchNorm2d(3, eps=0.1, momentum=0.3), (2, 3, 2, 2)),
    (lambda nn: nn.BatchNorm3d(2, track_running_stats=False), (2, 2, 2, 2, 2)),
    (lambda nn: nn.MaxPool1d(2, dilation=2), (2, 7)),
    (lambda nn: nn.MaxPool2d(3, 2, 1, ceil_mode=True), (1, 2, 6, 6)),
    (lambda nn: nn.MaxPool3d((1, 2, 2)), (1, 2, 4, 4)),
    (lambda nn: nn.AvgPool1d(3, 2, 1, count_include_pad=False), (2, 7)),
    (lambda nn: nn.AvgPool2d(2, ceil_mode=True), (1, 2, 5, 6)),
    (lambda nn: nn.AvgPool3d((1, 2, 2), divisor_override=3), (1, 2, 4, 4)),
    (lambda nn: nn.AdaptiveAvgPool1d(3), (2, 7)),
    (lambda nn: nn.AdaptiveAvgPool2d((None, 2)), (1, 2, 3, 5)),
    (lambda nn: nn.AdaptiveAvgPool3d(1), (1, 2, 3, 4)),
    (lambda nn: nn.Sequential(nn.ReLU(inplace=True), nn.Softsign()), (9,)),
    (lambda nn: nn.Sequential(nn.SiLU(), nn.Mish(True), nn.SELU(), nn.Tanh(), nn.Sigmoid()), (9,)),
    (lambda nn: nn.Softplus(2, 1), (9,)),
    (lambda nn: nn.Sequential(nn.Softmax(0), nn.LogSoftmax(-1)), (2, 3)),
    (lambda nn: nn.Sequential(nn.Dropout(0), nn.Dropout1d(1.0, inplace=True)), (2, 3, 4)),
    (lambda nn: nn.Dropout2d(1), (2, 3, 4, 1)),
    (lambda nn: nn.Dropout3d(1), (2, 3, 4, 1, 1)),
    (lambda nn: nn.utils.spectral_norm(nn.Linear(3, 4), n_power_iterations=2), (2, 3)),
    (lambda nn: nn.utils.spectral_norm(nn.ConvTranspose2d(2, 3, 2)), (1, 2, 3, 3)),
]
VARIADIC = {
    "LogSigmoid",
    "NLLLoss2d",
    "Softmax2d",
    "Tanhshrink",
    "Module",
    "Sequential",
    "Sigmoid",
    "Softsign",
    "Tanh",
    "RNN",
    "GRU",
    "LSTM",
}


def twins(make):
    """The same float64 module in both libraries."""
    ours, theirs = make(reference_impl.nn).double(), make(torch.nn).double()
    ours.load_state_dict(
        {key: reference_impl.tensor(value.numpy()) for key, value in theirs.state_dict().items()}
    )
    return {reference_impl: ours, torch: theirs}


def assert_close(ours, theirs):
    assert list(ours) == list(theirs)
    for key in ours:
        arrays = (tensors[key].detach().numpy() for tensors in (ours, theirs))
        np.testing.assert_allclose(*arrays, rtol=1e-9, atol=1e-12, err_msg=key, strict=True)


def exercise(t, layer, shape):
    """Two calls in training and one in evaluation, with a single backward pass through all."""
    random, seen, loss = np.random.default_rng(0), {}, 0
    x = t.tensor(random.normal(size=shape), requires_grad=True)
    for call, training in enumerate([True, True, False]):
        output = seen[f"output {call}"] = layer.train(training)(x + call)
        loss = loss + (output * t.tensor(random.normal(size=output.shape))).sum()
    loss.backward()
    grads = {f"{name}.grad": p.grad for name, p in [("x", x), *layer.named_parameters()]}
    return {**seen, **grads, **layer.state_dict()}


def public_attributes(layer):
    items = vars(layer).items()
    return {key: value for key, value in items if key[0] != "_" and key != "weight"}


@pytest.mark.parametrize(("make", "shape"), LAYERS)
def test_layers_match_torch(make, shape):
    layers = twins(make)
    ours, theirs = layers.values()
    assert repr(ours) == repr(theirs)
    assert public_attributes(ours) == public_attributes(theirs)
    assert_close(*(exercise(t, layer, shape) for t, layer in layers.items()))


@pytest.mark.parametrize("name", sorted({*reference_impl.nn.modules.__all__} - VARIADIC))
def test_signatures_match_torch(name):
    ours, theirs = (
        [
            (p.name, getattr(p.default, "__name__", p.default), p.kind)
            for p in inspect.signature(cls).parameters.values()
        ]
        for cls in (getattr(reference_impl.nn, name), getattr(torch.nn, name))
    )
    assert ours == theirs


@pytest.mark.filterwarnings("ignore:.*size_average")
@pytest.mark.parametrize(
    ("make", "target"),
    [
        (lambda t: t.nn.CrossEntropyLoss(t.tensor([1.0, 2]), label_smoothing=0.1), [0, 1, 1]),
        (lambda t: t.nn.CrossEntropyLoss(ignore_index=0, reduce=False), [0, 1, 1]),
        (lambda t: t.nn.NLLLoss(t.tensor([1.0, 2]), size_average=False), [0, -100, 1]),
        (lambda t: t.nn.MSELoss(reduction="sum"), np.ones((3, 2))),
    ],
)
def test_losses_match_torch(make, target):
    def outcome(t):
        loss = make(t).double()
        scores = t.tensor(np.arange(6.0).reshape(3, 2) ** 2)
        return {"loss": loss(scores, t.tensor(target)), **loss.state_dict()}

    assert_close(outcome(reference_impl), outcome(torch))


def test_a_small_network_trains_as_in_torch():
    def make(nn):
        features = nn.Conv2d(2, 4, 3), nn.BatchNorm2d(4), nn.ReLU(inplace=True), nn.MaxPool2d(2)
        return nn.Sequential(*features, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(4, 3))

    def train(t, model):
        random = np.random.default_rng(0)
        optimizer = t.optim.SGD(model.parameters(), lr=0.1, momentum=0.9, weight_decay=0.01)
        for _ in range(5):
            optimizer.zero_grad()
            scores = model(t.tensor(random.normal(size=(4, 2, 8, 8))))
            t.nn.CrossEntropyLoss()(scores, t.tensor(random.integers(3, size=4))).backward()
            optimizer.step()
        return model.state_dict()

    assert_close(*(train(t, model) for t, model in twins(make).items()))


def test_output_size_settles_a_transposed_convolution(t):
    layer, x = t.nn.ConvTranspose2d(1, 1, 3, stride=2, padding=1), t.ones(1, 1, 3, 3)
    assert layer(x, output_size=(5, 6)).shape == layer(x, [1, 1, 5, 6]).shape == (1, 1, 5, 6)
    for impossible in [(4, 5), (5, 7), (1, 5, 5)]:
        with pytest.raises(ValueError):
            layer(x, output_size=impossible)


def test_max_pool_returns_indices(t):
    values, indices = t.nn.MaxPool1d(2, return_indices=True)(t.tensor([[1.0, 4, 3, 2]]))
    assert (values.tolist(), indices.tolist()) == ([[4, 3]], [[1, 2]])


def test_removing_spectral_norm_keeps_the_normalised_weight(t):
    layer = t.nn.utils.spectral_norm(t.nn.Linear(2, 2), n_power_iterations=50)
    layer.weight_orig.data = t.tensor([[4.0, 0], [0, 1]])
    layer(t.ones(2))
    t.nn.utils.remove_spectral_norm(layer)
    assert list(layer.state_dict()) == ["bias", "weight"]
    np.testing.assert_allclose(layer.weight.tolist(), [[1, 0], [0, 0.25]], rtol=1e-6)
    assert layer(t.ones(2)).shape == (2,)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda t: t.nn.Conv1d(3, 4, 1, groups=2),
        lambda t: t.nn.Conv1d(2, 2, 1, groups=0),
        lambda t: t.nn.Conv2d(1, 1, 1, padding="full"),
        lambda t: t.nn.Conv2d(1, 1, 1, stride=2, padding="same"),
        lambda t: t.nn.Conv2d(1, 1, 1, padding_mode="mirror"),
        lambda t: t.nn.ConvTranspose2d(1, 1, 1, padding_mode="reflect"),
        lambda t: t.nn.BatchNorm2d(2)(t.ones(2, 2, 2)),
        lambda t: t.nn.Dropout(1.5),
        lambda t: t.nn.utils.spectral_norm(t.nn.Linear(1, 1), n_power_iterations=0),
        lambda t: t.nn.utils.remove_spectral_norm(t.nn.Linear(1, 1)),
    ],
)
def test_impossible_settings(t, misuse):
    with pytest.raises(ValueError):
        misuse(t)
