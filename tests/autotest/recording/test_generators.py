import pytest

from autotest.choices import Choices, Coverage, FreshChoices
from autotest.errors import CheckError
from autotest.recording.draws import Draws
from autotest.recording.recorder import Recorder
from autotest.recording.running import run_of
from flowcheck import (
    constant,
    nothing,
    oneof,
    random,
    random_dtype,
    random_or_nothing,
    random_tensor,
    torch,
)


def run(body, seed=0, choices=None):
    choices = choices or FreshChoices(str(seed), frozenset(), Coverage())
    with run_of(Draws(choices, str(seed)), Recorder(__file__, True)):
        return body()


def outcomes(body, runs=80):
    return [run(body, seed) for seed in range(runs)]


def test_random_leaves_out_its_upper_bound():
    assert set(outcomes(random(-1, 2).value)) == {-1, 0, 1}
    floats = outcomes(random(2, 3).to(float).value)
    assert all(type(each) is float and 2 <= each < 3 for each in floats)


def test_a_generator_keeps_its_value_for_one_run_only():
    size = random(1, 100)
    assert set(outcomes((3 * size - size * 2 + (1 - size)).value)) == {1}
    assert len(set(outcomes(size.value))) > 20


def test_the_parameter_gives_random_its_type():
    def kinds():
        m = torch.nn.Conv2d(1, 1, kernel_size=random(), bias=random())
        return m.kernel_size[0] == m.kernel_size[1], m.bias is None

    assert len(set(outcomes(kinds))) == 4
    assert type(run(lambda: torch.nn.ELU(alpha=random()).alpha)) is float


def test_alternatives_are_equally_likely_unless_weighted():
    drawn = outcomes((constant("a") | "b" | "c" | "d").value, 400)
    assert all(70 < drawn.count(letter) < 130 for letter in "abcd")
    assert set(outcomes(oneof(1, 2, 3, possibility=[0, 1, 0]).value)) == {2}


def test_nothing_leaves_the_default():
    assert run(lambda: torch.nn.ELU(nothing()).alpha) == 1
    assert set(outcomes(lambda: torch.nn.Softmax(dim=random_or_nothing(2, 3)).dim)) == {2, None}


def test_random_tensor_keeps_to_its_ranges():
    tensors = outcomes(lambda: random_tensor(low=2, high=4, dtype=int).pytorch)
    assert {each.ndim for each in tensors} == {1, 2, 3, 4, 5}
    assert {size for each in tensors for size in each.shape} == set(range(1, 8))
    assert {value for each in tensors for value in each.unique().tolist()} == {2, 3}


def test_the_same_seed_gives_the_same_draws():
    def body():
        return (random_tensor() + torch.rand(1)).pytorch.tolist()

    assert run(body, 1) == run(body, 1) != run(body, 2)


def test_choices_of_zero_are_the_simplest():
    assert run(lambda: random_tensor(dim0=None).shape, choices=Choices({})) == (1,)


def test_what_is_done_to_one_side_leaves_the_other_alone():
    def body():
        x = random_tensor(1, 1, low=1, high=1, requires_grad=False)
        x.pytorch.add_(1)
        x.oneflow.add_(2)
        return x.pytorch.item(), x.oneflow.item()

    assert run(body) == (2, 3)


def test_no_grad_ends_with_its_block():
    def body():
        x = random_tensor()
        with torch.no_grad():
            inside = x + 1
        return inside.requires_grad, (x + 1).requires_grad

    assert run(body) == (False, True)


def test_a_random_op_warns_that_values_are_not_compared():
    with pytest.warns(UserWarning, match="only shapes"):
        run(lambda: torch.nn.functional.dropout(random_tensor(), 0.5))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda: random_dtype(["floats"]), "no group of dtypes called 'floats'"),
        (lambda: oneof(1, 2, possibility=[1]), "a possibility"),
        (lambda: random_tensor(dtype=str), "dtype must be"),
        (lambda: random_tensor().register_hook(print), "cannot be sent"),
        (lambda: torch.set_default_dtype(torch.float64), "would outlast"),
        (lambda: random_tensor(2, 10**6, 10**6), "at most 16,777,216 elements"),
        (lambda: torch.add(nothing(), 1), "only a keyword"),
    ],
)
def test_misuse_is_named(body, message):
    with pytest.raises(CheckError, match=message):
        run(body)


def test_tensors_need_a_decorated_test():
    with pytest.raises(CheckError, match="@autotest"):
        random_tensor()
