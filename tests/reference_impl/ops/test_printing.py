import numpy as np
import pytest
import torch

import reference_impl

NAN, INF = float("nan"), float("inf")
DTYPES = ["bool", "int8", "int64", "float16", "bfloat16", "float32", "float64", "complex64"]
SHAPES = [(), (1,), (7,), (45,), (3, 25), (2, 2, 3), (1200,), (40, 40), (2, 7, 90), (0,), (2, 0)]


@pytest.fixture(autouse=True)
def usual_options_afterwards():
    yield
    for library in (torch, reference_impl):
        library.set_printoptions(profile="default")


def assert_same_text(make):
    assert str(make(reference_impl)) == str(make(torch))


def random_values(random, shape, dtype):
    spread = random.choice([0, 0, 3])
    values = random.normal(size=shape) * 10 ** random.uniform(-spread, spread, shape)
    values = np.asarray(values * random.choice([1e-5, 1, 1, 50, 1e9]))
    if random.random() < 0.3:
        values = np.asarray(values.round())
    if "int" in dtype:
        return np.asarray(values % 200 - 100)
    if random.random() < 0.3:
        specials = random.choice([NAN, INF, -INF, 0.0, -0.0], shape)
        values = np.where(random.random(shape) < 0.4, specials, values)
    return values


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"profile": "short"},
        {"profile": "full", "linewidth": 200},
        {"precision": 8, "linewidth": 41},
        {"precision": 0},
        {"sci_mode": True},
        {"sci_mode": False},
        {"threshold": 5, "edgeitems": 1},
    ],
    ids=str,
)
def test_random_tensors_print_as_in_torch(options):
    random = np.random.default_rng(0)
    for library in (torch, reference_impl):
        library.set_printoptions(**options)
    for dtype in DTYPES:
        for shape in SHAPES:
            values = random_values(random, shape, dtype)
            if dtype.endswith("float16"):  # torch rounds a float64 twice on its way there
                values = values.astype(np.float32)
            if dtype == "complex64":
                values = values.astype(complex)
                values.imag = random_values(random, shape, dtype)
            ours, theirs = (t.tensor(values).to(getattr(t, dtype)) for t in (reference_impl, torch))
            assert repr(ours) == repr(theirs)


@pytest.mark.parametrize(
    "make",
    [
        lambda t: t.tensor([NAN, -INF, 0.0]),
        lambda t: t.tensor([1.0, 1000.0]),
        lambda t: t.tensor([1.0, 1001.0]),
        lambda t: t.tensor([1e308, 1e-308], dtype=t.float64),
        lambda t: t.tensor([complex(1, -0.0), complex(NAN, NAN), 2.5j]),
        lambda t: t.ones(2, requires_grad=True) * 2,
        lambda t: t.arange(6).reshape(2, 3).t(),
        lambda t: t.nn.Parameter(t.ones(2, 2), requires_grad=False),
        lambda t: t.nn.Parameter(),
        lambda t: t.Tensor._make_subclass(type("Special", (t.Tensor,), {}), t.ones(2, 2)),
        lambda t: f"{t.tensor(1.23456):.2f} {t.tensor(3)} {t.ones(1)}",
    ],
)
def test_special_cases(make):
    assert_same_text(make)


def test_remarks_wrap_at_every_width():
    for width in range(10, 90):
        for library in (torch, reference_impl):
            library.set_printoptions(linewidth=width)
        assert_same_text(lambda t: t.ones(5, dtype=t.float64, requires_grad=True))
        assert_same_text(lambda t: t.ones(2, 3, dtype=t.float64, requires_grad=True))


def test_only_a_single_number_takes_a_format():
    with pytest.raises(TypeError):
        format(reference_impl.ones(2), ".2f")
