"""The kernels that move elements, against NumPy."""

import itertools

import ml_dtypes
import numpy as np
import pytest

import reference_impl as torch
from reference_impl.backends.cpu import memory
from reference_impl.backends.cpu.threads import set_num_threads
from reference_impl.nn import functional as F

SHAPES = [(70001,), (263, 271), (37, 1, 45, 23), (5, 4, 3, 7, 6, 5, 4), (20011, 3)]
LAYOUTS = ["contiguous", "permuted", "sliced", "channels_last"]

everywhere = pytest.mark.parametrize(
    ("shape", "layout"), list(itertools.product(SHAPES, LAYOUTS)), ids=str
)


def same(found, expected):
    assert found is not None, "the kernel declined"
    np.testing.assert_array_equal(found, expected, strict=True)


def as_dtype(array, dtype):
    """Other elements, with the same steps between them."""
    memory = np.empty(2 * array.size + array.size // array.shape[-1], dtype)
    steps = [stride // array.itemsize * memory.itemsize for stride in array.strides]
    result = np.ndarray(array.shape, dtype, memory, 0, steps)
    result[...] = array > 0 if dtype is bool else (array * 9).astype(np.int64)
    return result


@everywhere
@pytest.mark.parametrize("dtype", [bool, np.float16, np.float32, np.int64])
def test_copies_between_any_layouts(kernels, random, shape, layout, dtype):
    source = as_dtype(random(*shape, layout=layout), dtype)
    same(kernels.clone(source, source.dtype), source)
    for order in LAYOUTS:
        out = as_dtype(random(*shape, layout=order), dtype)
        same(kernels.copy(source, out), source)
        same(kernels.convert(source[..., :1], out), np.broadcast_to(source[..., :1], shape))
    for dims in (0,), (len(shape) - 1,), tuple(range(len(shape))):
        same(kernels.flip(source, dims), np.flip(source, dims))


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ("f4", "i8"),
        ("f4", "f8"),
        ("f8", "f4"),
        ("f4", "?"),
        ("?", "f4"),
        ("i8", "f4"),
        ("f4", "u1"),
    ],
)
def test_conversions(kernels, random, given, wanted):
    source = (random(263, 271, layout="contiguous") * 300).astype(given)
    if source.dtype.kind == "f" and wanted in ("f4", "f8", "?"):
        source[0, :5] = np.nan, np.inf, -np.inf, -0.0, 1e-45
    expected = (source.astype(np.int64) if wanted == "u1" else source).astype(wanted)
    same(kernels.clone(source, np.dtype(wanted)), expected)
    same(kernels.convert(source.T, np.empty((271, 263), wanted)), expected.T)


@pytest.mark.parametrize(("start", "length"), [(0, 2048), (0, 2039), (1, 2047)])
def test_a_large_transposing_copy(kernels, start, length):
    source = np.arange(length * 2071, dtype=np.float32).reshape(length, 2071).T
    whole = memory.empty((2071, 2048))
    whole.fill(-1)
    same(kernels.copy(source, whole[:, start : start + length]), source)
    assert (whole == -1).sum() == whole.size - source.size


@pytest.mark.parametrize("half", [np.float16, ml_dtypes.bfloat16])
def test_every_16_bit_float_and_every_way_to_round_to_one(kernels, half):
    def same_numbers(found, expected):
        assert found.dtype == expected.dtype
        is_number = expected == expected
        np.testing.assert_array_equal(found == found, is_number)
        assert found[is_number].tobytes() == expected[is_number].tobytes()

    every = np.arange(1 << 16, dtype=np.uint16).view(half)
    # Around each tie of either type, and of float16's subnormals, which lie higher in the bits.
    upper = np.arange(1 << 20, dtype=np.uint32) << 12
    wide = np.stack([upper - 1, upper, upper + 1]).view(np.float32)
    with np.errstate(all="ignore"):
        same_numbers(kernels.clone(every, np.dtype(np.float32)), every.astype(np.float32))
        same_numbers(kernels.clone(wide, np.dtype(half)), wide.astype(half))
        same_numbers(kernels.convert(wide.T, np.empty(wide.T.shape, half)), wide.T.astype(half))


def test_a_fill_leaves_the_gaps_alone(kernels):
    whole = np.ones((700, 601), np.int64)
    assert kernels.fill(-(2**60) - 1, whole[1:, 1::2]) is not None
    assert (whole[1:, 1::2] == -(2**60) - 1).all()
    assert (whole != 1).sum() == 699 * 300


def test_read_only_memory_is_not_written(kernels):
    out = np.zeros(1 << 18, np.float32)
    out.flags.writeable = False
    assert kernels.fill(1, out) is None


@pytest.mark.parametrize("count", [1, 3, 50])
@pytest.mark.parametrize("layout", ["channels_last", None])
@pytest.mark.parametrize("dim", [0, 1, 2])
def test_concatenate(kernels, random, dim, layout, count):
    sizes = [47 - index % 3 * 23 for index in range(count)]
    parts = [random(*[size if d == dim else 29 for d in range(3)], layout=layout) for size in sizes]
    parts.insert(1, parts[0].take([], dim))
    same(kernels.concatenate(parts, dim), np.concatenate(parts, dim))


@pytest.mark.parametrize("shape", [(5, 4), (263, 271), (9, 131, 33)])
@pytest.mark.parametrize("diagonal", [-300, -3, 0, 2, 300])
def test_band(kernels, random, shape, diagonal):
    plain = random(*shape, layout="contiguous")
    plain[..., 1, 0] = plain[..., 0, 1] = np.nan
    for source in plain, plain.mT, random(*shape, layout="sliced"):
        same(kernels.band(source, diagonal, 1000), np.triu(source, diagonal))
        same(kernels.band(source, -1000, diagonal), np.tril(source, diagonal))


@everywhere
def test_lookups(kernels, random, assert_close, shape, layout):
    source, draw = random(*shape, layout=layout), np.random.default_rng(1).integers
    for dim, dtype in (0, np.int32), (len(shape) - 1, np.int64):
        index = draw(-shape[dim], shape[dim], shape, dtype)
        same(kernels.gather(source, dim, index), np.take_along_axis(source, index, dim))
        rows = draw(-shape[dim], shape[dim], (shape[dim], 2), dtype).T
        same(kernels.take(source, dim, rows), source.take(rows, dim))

        values, total = random(*shape), source.astype(np.float64)
        places = list(np.indices(shape, sparse=True))
        places[dim] = index
        np.add.at(total, tuple(places), values)
        assert_close(kernels.scatter(source.copy("K"), dim, index, values, "sum"), total, 1e-5)


@pytest.mark.parametrize("width", [5, 96, 97])
def test_rows_add_up_to_the_same_bits_on_any_threads(kernels, random, width):
    rows, values = np.random.default_rng(0).integers(0, 11, 3001), random(3001, width)
    index, expected = (
        np.broadcast_to(rows[:, None], values.shape),
        np.zeros((11, width), np.float32),
    )
    zeros = expected.copy()
    np.add.at(expected, rows, values)
    for threads in 1, 2, 3:
        set_num_threads(threads)
        same(kernels.scatter(zeros.copy(), 0, index, values, "sum"), expected)


@pytest.mark.parametrize("size", [3, 200_003])
def test_extent(kernels, size):
    for place in 0, size // 2, size - 2:
        index = np.zeros((size, 2), np.int64)
        index[place : place + 2, 0] = -(2**40), 2**41
        assert kernels.extent(index[:, 0]) == kernels.extent(index.T) == (-(2**40), 2**41)


def test_an_index_that_goes_bad_unseen_cannot_crash_the_backward_pass(kernels):
    x, index = torch.ones(300, 200, requires_grad=True), torch.zeros(300, 200, dtype=torch.int64)
    y = x.gather(1, index)
    index.data.fill_(2**50)
    y.sum().backward()
    assert x.grad.sum().item() == 300 * 200


@everywhere
@pytest.mark.parametrize("share", [0.001, 0.5, 1])
def test_masks(kernels, random, shape, layout, share):
    source = random(*shape, layout=layout)
    source[(0,) * len(shape)] = np.nan
    for rank in 1, len(shape):
        mask = share > np.random.default_rng(2).random(shape[:rank][::-1]).T
        mask[(0,) * rank] = True
        same(kernels.pack(source, mask), source[mask])
        whole = np.zeros(shape, np.float32)
        whole[mask] = source[mask]
        same(kernels.spread(np.asfortranarray(source[mask]), mask), whole)
    source[~mask] = -0.0
    same(kernels.argwhere(source), np.argwhere(source))


def test_a_mask_that_chooses_nothing(kernels, random):
    source, mask = random(300, 200), np.zeros((300, 200), bool)
    assert kernels.pack(source, mask).shape == (0,)
    assert kernels.argwhere(mask).shape == (0, 2)


@pytest.mark.parametrize("units", [(37, 45, 41), (37, 45, 1), (37, 1, 1)])
def test_dropout_depends_on_the_seed_alone(kernels, random, units):
    factors = kernels.dropout(np.ones((37, 45, 41), np.float32), units, 0.25, 2**70)
    assert set(factors.flat) == {0, 4}
    same(factors, np.broadcast_to(factors[tuple(map(slice, units))], factors.shape))
    for threads, layout in enumerate(LAYOUTS, 1):
        set_num_threads(threads)
        source = random(37, 45, 41, layout=layout)
        source[:, 3, 4] = np.nan
        same(kernels.dropout(source, units, 0.25, 2**70), source * factors)


@pytest.mark.parametrize("p", [0.01, 0.5, 0.9])
def test_dropout_draws_are_independent(kernels, p):
    torch.manual_seed(0)
    size = 1 << 20
    first, second = ((F.dropout(torch.ones(size), p).numpy() == 0) - p for _ in range(2))
    variance = p * (1 - p)
    assert abs(first.mean()) < 5 * (variance / size) ** 0.5
    for other in second, *(np.roll(first, 1 << power) for power in range(19)):
        assert abs((first * other).mean()) < 5 * variance / size**0.5


@pytest.mark.parametrize("shape", [(5, 7), (263, 271)])
def test_the_gradient_of_dropout_has_the_same_mask(kernels, shape):
    x = torch.ones(shape).t().requires_grad_()
    y, upstream = F.dropout(x, 0.5), torch.ones(x.shape, requires_grad=True)
    (grad,) = torch.autograd.grad(y, x, upstream, create_graph=True)
    grad.sum().backward()
    assert y.stride() == x.stride()
    assert y.tolist() == grad.tolist() == upstream.grad.tolist()
