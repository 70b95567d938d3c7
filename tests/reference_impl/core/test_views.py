"""What remembering a view's geometry, and the shortcuts to its array, must not change."""

import itertools

import numpy as np
import pytest
import torch

import reference_impl

SOURCES = {
    "plain": lambda x: x,
    "permuted": lambda x: x.permute(3, 1, 0, 2),
    "gapped": lambda x: x[:, :, 1:, ::2],
    "expanded": lambda x: x[:1].expand(3, 2, 3, 4),
    "empty": lambda x: x[:, :, :0],
    "private layout": lambda x: x.permute(3, 1, 0, 2) * 2,
}
VIEWS = [
    *(lambda x, order=order: x.permute(order) for order in itertools.permutations(range(4))),
    lambda x: x.reshape(-1),
    lambda x: x.flatten(1, 2),
    lambda x: x.squeeze(),
    lambda x: x.unsqueeze(2),
    lambda x: x.expand(1, *x.shape),
    lambda x: x[None, ..., :],
    lambda x: x[1, ..., None, 1:],
    lambda x: x.chunk(1, 3)[0],
    lambda x: x.unbind(0)[1],
]


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_a_view_shows_and_overwrites_what_torchs_does(source):
    def observe(library, view):
        x = source(library.arange(24.0).view(2, 1, 3, 4))
        result = view(x)
        values = result.tolist()
        result.fill_(-1)
        strides = (result.stride(), result.numpy().strides) if result.numel() else None
        return values, strides, x.tolist()

    for view in VIEWS * 2:
        assert observe(reference_impl, view) == observe(torch, view)


@pytest.mark.parametrize(
    "call",
    [
        lambda x, one: x.transpose(0, one),
        lambda x, one: x.permute(one, 0),
        lambda x, one: x.view(one, 4),
        lambda x, one: x.flatten(0, one),
        lambda x, one: x.squeeze(one),
        lambda x, one: x.squeeze((one,)),
        lambda x, one: x.unsqueeze(one),
        lambda x, one: x.split(one),
        lambda x, one: x.sum((one,)),
        lambda x, one: x[:one],
    ],
)
def test_a_call_that_passed_with_an_integer_is_still_refused_with_a_float(call):
    x = reference_impl.ones(2, 2)
    call(x, 1)
    call(x, np.int64(1))
    with pytest.raises(TypeError):
        call(x, 1.0)


def test_a_tensor_argument_is_read_anew_in_each_call():
    x, position = reference_impl.arange(6).view(2, 3), reference_impl.tensor(0)
    for value, shape in enumerate([(1, 2, 3), (2, 1, 3)]):
        position.fill_(value)
        assert x.unsqueeze(position).shape == shape
        assert x[position:].shape == (2 - value, 3)


def test_empty_slices_keep_their_own_offsets():
    x = reference_impl.arange(6)
    assert [x[start:start].storage_offset() for start in (0, 4)] == [0, 4]


def test_new_tensors_and_views_fill_every_slot():
    x = reference_impl.Tensor([1.0, 2.0])
    for tensor in (x, x + 1, x[1:], x.detach(), reference_impl.nn.Parameter(x)):
        assert [name for name in type(x).__slots__ if not hasattr(tensor, name)] == []


def test_a_view_of_a_single_element_shares_its_memory():
    for view in (
        lambda x: x.view(()),
        lambda x: x.flatten(),
        lambda x: x[None, None],
        lambda x: x.T,
    ):
        x = reference_impl.zeros(())
        view(x).fill_(1)
        assert x.item() == 1
