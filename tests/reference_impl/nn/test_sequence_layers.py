import numpy as np
import pytest
import torch

import reference_impl

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LAYERS = [
    "nn.LSTM(3, 4, 2, batch_first=True, dropout=0.5, bidirectional=True, proj_size=2)",
    "nn.GRU(3, 4, bias=False)",
    "nn.RNN(3, 4, 2, 'relu', False)",
    "nn.RNNCell(3, 4, False, 'relu')",
    "nn.LSTMCell(3, 4)",
    "nn.MultiheadAttention(4, 2, add_bias_kv=True, kdim=3)",
    "nn.Transformer(4, 2, 2, 1, 8, activation=nn.GELU(), batch_first=True)",
    "nn.AdaptiveLogSoftmaxWithLoss(8, 9, [2, 5], div_value=2.0)",
    "nn.LinearCrossEntropyLoss(3, 4, out_features=(2,), options=nn.LinearCrossEntropyOptions())",
    "nn.TripletMarginWithDistanceLoss()",
]


def twins(expression):
    """The same float64 module in both libraries."""
    ours, theirs = (eval(expression, {"nn": t.nn}).double().eval() for t in (reference_impl, torch))
    ours.load_state_dict(
        {key: reference_impl.tensor(value.numpy()) for key, value in theirs.state_dict().items()}
    )
    return {reference_impl: ours, torch: theirs}


def assert_same(expression, run):
    ours, theirs = (run(t, layer) for t, layer in twins(expression).items())
    for pair in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(*(each.detach().numpy() for each in pair), atol=1e-10)


def noise(t, *shape):
    return t.tensor(np.random.default_rng(0).normal(size=shape), requires_grad=True)


@pytest.mark.parametrize("expression", LAYERS)
def test_what_a_layer_shows(expression):
    ours, theirs = twins(expression).values()
    assert repr(ours) == repr(theirs)
    assert list(ours.state_dict()) == list(theirs.state_dict())
    for name, value in vars(theirs).items():
        if not name.startswith("_") and isinstance(value, int | float | str | list):
            assert getattr(ours, name) == value


def test_equally_long_sequences_keep_their_places_in_a_packed_batch():
    def run(t, lstm):
        x, first = noise(t, 4, 3, 3), (noise(t, 4, 4, 2), noise(t, 4, 4, 4))
        packed = t.nn.utils.rnn.pack_padded_sequence(x, [1, 3, 1, 3], True, enforce_sorted=False)
        output, last = lstm(packed, first)
        padded, lengths = t.nn.utils.rnn.pad_packed_sequence(output, total_length=5)
        (padded.square().sum() + last[1].sum()).backward()
        return *output, padded, lengths, *last, x.grad, first[1].grad, lstm.weight_hr_l0.grad

    assert_same(LAYERS[0], run)


def test_a_recurrent_layer_uses_a_weight_that_was_replaced(t):
    layer = t.nn.RNN(1, 1, nonlinearity="relu", bias=False)
    del layer.weight_ih_l0
    layer.weight_ih_l0 = t.full((1, 1), 2.0)
    assert layer(t.ones(1, 1))[0].item() == 2


def test_dropout_acts_between_recurrent_layers_only(t):
    layer = t.nn.GRU(2, 3, num_layers=2, dropout=1, bias=False)
    output, last = layer(t.ones(4, 2))
    assert last[0].all() and not output.any()


@pytest.mark.parametrize("lengths", [[1, 2], [2, 0], [2]])
def test_lengths_that_cannot_be_packed(t, lengths):
    with pytest.raises(RuntimeError):
        t.nn.utils.rnn.pack_padded_sequence(t.ones(2, 2), lengths)


@pytest.mark.parametrize("padding", [[False, False, True], [False, True, False]])
def test_an_encoder_zeroes_trailing_padding_in_inference(padding):
    def run(t, model):
        with t.no_grad():
            mask = t.tensor([[False] * 3, padding])
            return [model.encoder(noise(t, 2, 3, 4), src_key_padding_mask=mask)]

    assert_same(LAYERS[6], run)


def test_adaptive_softmax_scores_all_classes():
    def run(t, layer):
        x = noise(t, 40, 8) * 4
        return layer.log_prob(x), layer.predict(x)

    assert_same(LAYERS[7], run)
