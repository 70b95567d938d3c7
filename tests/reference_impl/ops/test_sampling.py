"""Generators, random tensors and dropout."""

import copy

import numpy as np
import pytest
from scipy import stats

import reference_impl as torch
from reference_impl.nn import functional

MANY = 20_000


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_a_seed_decides_the_draws():
    def draws(seed):
        torch.manual_seed(seed)
        return torch.rand(4).tolist(), torch.rand(4).tolist()

    first, second = draws(1)
    assert draws(1) == (first, second)
    assert first != second
    assert not {*first, *second} & {value for draw in draws(2) for value in draw}
    assert torch.manual_seed(-1).initial_seed() == torch.initial_seed() == 2**64 - 1
    assert torch.seed() == torch.initial_seed() != 2**64 - 1


def test_a_state_resumes_the_stream():
    torch.randn(3)
    state, twin = torch.get_rng_state(), copy.deepcopy(torch.default_generator)
    expected = torch.randn(3).tolist()
    torch.set_rng_state(state)
    for generator in (twin, torch.Generator().set_state(state), None):
        assert torch.randn(3, generator=generator).tolist() == expected


@pytest.mark.parametrize(
    ("draw", "distribution"),
    [
        (lambda: torch.rand(MANY), stats.uniform()),
        (lambda: torch.empty(MANY).uniform_(**{"from": -2, "to": 3}), stats.uniform(-2, 5)),
        (lambda: torch.randn_like(torch.empty(MANY).double()), stats.norm()),
        (lambda: torch.empty(2 * MANY)[::2].normal_(1, 3), stats.norm(1, 3)),
        (lambda: torch.randn(MANY, dtype=torch.complex64).imag, stats.norm(0, 0.5**0.5)),
    ],
)
def test_continuous_distributions(draw, distribution):
    assert stats.kstest(draw().numpy(), distribution.cdf).pvalue > 1e-3


@pytest.mark.parametrize(
    ("draw", "values"),
    [
        (lambda: torch.randint(3, (MANY,)), range(3)),
        (lambda: torch.randint(-2, 2, size=(MANY,)), range(-2, 2)),
        (lambda: torch.randint_like(torch.empty(MANY), high=4), range(4)),
        (lambda: torch.empty(MANY).random_(5), range(5)),
        (lambda: torch.empty(MANY, dtype=torch.int8).random_(), range(128)),
        (lambda: torch.empty(MANY, dtype=torch.int8).random_(120, None), range(120, 128)),
        (lambda: torch.full((MANY,), 0.5).bernoulli(), range(2)),
    ],
)
def test_integers_are_drawn_evenly(draw, values):
    found, counts = np.unique(draw().numpy(), return_counts=True)
    assert found.tolist() == list(values)
    assert stats.chisquare(counts).pvalue > 1e-3


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_rounding_never_reaches_the_upper_bound(dtype):
    assert torch.rand(MANY, dtype=dtype).max().item() < 1
    assert torch.empty(MANY, dtype=dtype).uniform_(2, 3).max().item() < 3
    assert torch.randint(4000, 4096, (MANY,), dtype=dtype).max().item() < 4096


def test_randperm_shuffles():
    order = torch.randperm(50).tolist()
    assert order != sorted(order) == list(range(50))


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: torch.Generator().set_state(torch.zeros(24, dtype=torch.uint8)), RuntimeError),
        (lambda: torch.Generator().set_state(torch.zeros(24)), TypeError),
        (lambda: torch.rand(2, dtype=torch.int64), NotImplementedError),
        (lambda: torch.empty(2).uniform_(1, 0), RuntimeError),
        (lambda: torch.empty(2).normal_(0, -1), RuntimeError),
        (lambda: torch.randint(3, 3, (2,)), RuntimeError),
        (lambda: torch.randint(300, (2,), dtype=torch.uint8), RuntimeError),
        (lambda: torch.tensor([1.5]).bernoulli(), RuntimeError),
    ],
)
def test_invalid_calls(call, error):
    with pytest.raises(error):
        call()


@pytest.mark.parametrize("inplace", [False, True])
@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("dropout", (40, 50)),
        ("dropout1d", (2000, 3)),
        ("dropout1d", (40, 50, 3)),
        ("dropout2d", (40, 50, 2, 2)),
        ("dropout3d", (2000, 2, 1, 2)),
        ("dropout3d", (40, 50, 2, 1, 2)),
    ],
)
def test_dropout_drops_whole_units_and_keeps_the_mean(name, shape, inplace):
    leaf = torch.ones(shape, requires_grad=True)
    input = leaf.clone()
    result = getattr(functional, name)(input, 0.75, inplace=inplace)
    result.sum().backward()
    rows = result.detach().numpy().reshape(2000, -1)  # every shape has this many units
    assert (result is input) == inplace
    assert (rows == rows[:, :1]).all()
    assert set(rows.flat) == {0, 4}
    assert rows.mean() == pytest.approx(1, abs=0.15)
    assert leaf.grad.tolist() == result.tolist()


def test_dropout_at_the_extremes():
    input = torch.ones(3)
    assert functional.dropout(input, 0) is functional.dropout(input, training=False) is input
    assert functional.dropout(input, 1).tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("draw", "law"),
    [
        (lambda x: x.exponential_(4), stats.expon(scale=0.25)),
        (lambda x: x.cauchy_(1, 3), stats.cauchy(1, 3)),
        (lambda x: x.log_normal_(1, 0.5), stats.lognorm(0.5, scale=np.e)),
        (lambda x: torch.normal(x + 1, x * 3), stats.norm(2, 3)),
        (lambda x: x.geometric_(0.3), stats.geom(0.3)),
        (lambda x: torch.poisson(x * 4), stats.poisson(4)),
        (lambda x: torch.binomial(x * 9, x * 0.3), stats.binom(9, 0.3)),
    ],
)
def test_quartiles_of_the_distributions(draw, law):
    sample = draw(torch.ones(MANY)).numpy()
    for bound in law.ppf([0.25, 0.5, 0.75]):
        assert (sample <= bound).mean() == pytest.approx(law.cdf(bound), abs=0.02)


@pytest.mark.parametrize("replacement", [False, True])
def test_multinomial_follows_each_rows_own_weights(replacement):
    weights = torch.tensor([[0, 1e38, 3e38, 0], [1e-40, 0, 0, 1e-40]]).repeat(MANY, 1)
    first = weights.multinomial(2, replacement).view(MANY, 2, 2)[..., 0].numpy()
    shares = [np.bincount(column, minlength=4) / MANY for column in first.T]
    np.testing.assert_allclose(shares, [[0, 0.25, 0.75, 0], [0.5, 0, 0, 0.5]], rtol=0.06)


def test_a_sample_has_a_zero_gradient_for_its_parameters():
    p = torch.full((3,), 0.5, requires_grad=True)
    for sample in torch.empty(2, 3).bernoulli_(p), torch.normal(p, p), torch.poisson(p):
        assert torch.autograd.grad(sample.sum(), p)[0].tolist() == [0, 0, 0]
