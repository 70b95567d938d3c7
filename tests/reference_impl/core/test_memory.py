"""Stride arithmetic against NumPy and torch, and private layouts against what users may see."""

import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch as real
from hypothesis import given, settings
from hypothesis import strategies as st

import reference_impl as torch
from reference_impl._core import strides
from reference_impl._core.tensor import wrap
from reference_impl.backends.registry import HOST

seeded = settings(derandomize=True, max_examples=300, deadline=None)


@st.composite
def arrays(draw):
    """A permuted, gapped or expanded view whose values are their own places in memory."""
    shape = draw(st.lists(st.integers(1, 4), min_size=1, max_size=4))
    array = np.arange(math.prod(shape)).reshape(shape)
    array = array[tuple(slice(None, None, draw(st.integers(1, 2))) for _ in shape)]
    if draw(st.booleans()):
        array = np.broadcast_to(array, (2, *array.shape))
    return array.transpose(draw(st.permutations(range(array.ndim))))


def steps_of(array):
    return tuple(stride // array.itemsize for stride in array.strides)


@seeded
@given(arrays(), st.data())
def test_reshaped_finds_strides_exactly_when_numpy_does(array, data):
    target, rest = [], array.size
    for _ in range(data.draw(st.integers(0, 3))):
        target.append(data.draw(st.sampled_from([n for n in range(1, rest + 1) if rest % n == 0])))
        rest //= target[-1]
    wanted = array.reshape(*target, rest)
    found = strides.reshaped(array.shape, steps_of(array), wanted.shape)
    assert (found is not None) == np.shares_memory(wanted, array)
    assert found is None or strides.equivalent(wanted.shape, found, steps_of(wanted))


@seeded
@given(arrays())
def test_density_overlap_and_span_follow_from_the_places(array):
    geometry, places = (array.shape, steps_of(array)), sorted(array.ravel().tolist())
    assert strides.span(*geometry) == places[-1] + 1
    assert strides.is_dense(*geometry) == (places == list(range(array.size)))
    assert strides.may_overlap_itself(*geometry) or len(set(places)) == array.size
    assert strides.is_dense(array.shape, strides.preserving(*geometry))


@st.composite
def tensors(draw, shape):
    """A view of torch's in any order of dims, with gaps or expanded."""
    order = draw(st.permutations(range(len(shape))))
    steps = strides.in_order(tuple(size + draw(st.integers(0, 1)) for size in shape), order)
    steps = [step * draw(st.sampled_from([1, 1, 1, 1, 0])) for step in steps]
    return real.zeros(4 ** len(shape)).as_strided(shape, steps)


def geometry_of(tensor):
    return tuple(tensor.shape), tensor.stride()


# None is empty: such a tensor's strides place nothing, and are not held to torch's.
shapes = st.lists(st.integers(1, 3), max_size=5).map(tuple)


@settings(seeded, max_examples=200)
@given(shapes.flatmap(tensors))
def test_formats_and_copies_are_torchs(tensor):
    geometry = geometry_of(tensor)
    for name in ("contiguous_format", "channels_last", "channels_last_3d"):
        expected = tensor.is_contiguous(memory_format=getattr(real, name))
        assert strides.has_format(*geometry, getattr(torch, name)) == expected
    assert strides.preserving(*geometry) == tensor.clone().stride()


@settings(seeded, max_examples=200)
@given(shapes, st.data())
def test_a_pointwise_result_is_laid_out_as_in_torch(shape, data):
    cut = data.draw(st.integers(0, len(shape)))
    smaller = tuple(data.draw(st.sampled_from([size, 1])) for size in shape[cut:])
    operands = data.draw(st.permutations([data.draw(tensors(each)) for each in (shape, smaller)]))
    found = strides.following(shape, tuple(map(geometry_of, operands)))
    assert strides.equivalent(shape, found, real.add(*operands).stride())


def privately_transposed():
    return wrap(np.arange(1.0, 7.0).reshape(3, 2).T, HOST)


@pytest.mark.parametrize(
    "expose",
    [lambda x: x.view(6), lambda x: x.data.view(6), lambda x: x.numpy().ravel(), np.from_dlpack],
)
def test_a_private_layout_is_never_seen(expose):
    x = privately_transposed()
    assert x.is_contiguous() and (x * 2).stride() == (3, 1)
    exposed = expose(x).reshape(6)
    exposed[1] = 0
    assert x.tolist() == [[1, 0, 5], [2, 4, 6]]


def test_a_saved_result_sees_a_write_that_came_after_its_reordering():
    x = privately_transposed().requires_grad_()
    y = x.relu()
    y.data[0] = 0
    y.sum().backward()
    assert x.grad.tolist() == [[0, 0, 0], [1, 1, 1]]


def test_torch_stays_out_of_the_process():
    program = "import sys, reference_impl as t; t.ones(2).exp(); sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_generated_forms_are_fresh():
    generator = Path(__file__).parents[3] / "tools" / "generate_forms.py"
    subprocess.run([sys.executable, generator, "--check"], check=True)


def test_no_form_exists_that_torch_lacks():
    pairs = [(torch, real), (torch.Tensor, real.Tensor), (torch.nn.functional, real.nn.functional)]
    for ours, theirs in pairs:
        public = [name for name in dir(ours) if name[0].isalpha()]
        assert [name for name in public if not hasattr(theirs, name)] == []
