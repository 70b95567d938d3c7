import operator

import numpy as np
import pytest
import torch
import torch.nn.functional as F

import reference_impl
from reference_impl.backends import formulas

ELEMENTARY = """
abs acos acosh asin asinh atan atanh ceil cos cosh erf exp expm1 floor log log1p neg reciprocal
round rsqrt sigmoid sign sin sinh sqrt square tanh trunc exp2 log2 log10 frac angle
""".split()  # noqa: SIM905
ACTIVATIONS = ["silu", "mish", "selu", "softsign", "relu", "hardsigmoid"]
SPECIAL = [0.0, np.inf, np.nan, 1e-45, 1e-38, 1e-20, 20.0, 87.0, 88.5, 89.0, 104.0, 1e20, 3.4e38]
SPECIAL += [0.5, 1.0, 1.5, 2.0, 3.0, 1 - 2**-24, 1 + 2**-23, 2**23, 2**24 - 1]
EPS, TINY = np.finfo(np.float32).eps, np.finfo(np.float32).tiny


def whole_range():
    magnitudes = np.concatenate(
        [
            SPECIAL,
            np.geomspace(1e-44, 3e38, 8000),
            *[np.linspace(0, reach, 6000) for reach in (1, 6, 110)],
            np.round(np.geomspace(1, 5e6, 6000)) * np.pi / 2,
        ]
    )
    # A multiple of every vector width, since torch's scalar remainder can answer differently.
    return np.resize(np.concatenate([magnitudes, -magnitudes]), 1 << 16).astype(np.float32)


def assert_within_ulps(actual, expected, ulps):
    expected = expected.float().numpy()
    np.testing.assert_allclose(actual, expected, rtol=ulps * EPS, atol=ulps * EPS * TINY)
    numbers = ~np.isnan(expected)
    np.testing.assert_array_equal(np.signbit(actual[numbers]), np.signbit(expected[numbers]))


@pytest.mark.parametrize("name", ELEMENTARY)
def test_forward_is_within_a_few_ulps_of_float64(kernels, name):
    x = whole_range()
    if name == "sigmoid":  # As in torch, the exponential overflows before the result underflows.
        x[x < -88] = -200
    expected = getattr(torch, name)(torch.tensor(x).double())
    assert_within_ulps(kernels.pointwise(name, [x]), expected, 2.5)


@pytest.mark.parametrize("name", ["floor_divide", "remainder"])
def test_division_that_rounds_down_is_exact(kernels, random, name):
    special = np.array([*SPECIAL, *np.negative(SPECIAL)], np.float32)
    pairs = [(whole_range(), random(1 << 16)), (special.repeat(64)[:, None], special)]
    for pair in pairs:
        with np.errstate(all="ignore"):
            expected = getattr(np, name)(*pair)
        if name == "remainder":  # torch leaves a zero the sign of the dividend
            expected = np.where(expected == 0, np.copysign(0, pair[0]), expected)
        assert_within_ulps(kernels.pointwise(name, pair), torch.tensor(expected), 0)


@pytest.mark.parametrize(("name", "ulps"), [("pow", 2), ("fmod", 0), ("atan2", 2.5), ("hypot", 2)])
def test_two_operands_are_within_a_few_ulps_of_float64(kernels, random, name, ulps):
    special = np.array([*SPECIAL, *np.negative(SPECIAL)], np.float32)
    x, noise = whole_range(), random(1 << 16, layout="contiguous")
    pairs = [(x, noise), (x, np.round(noise * 3)), (1 + noise / 100, x), (x, noise + 5)]
    pairs += [(special.repeat(64)[:, None], special), (special.repeat(64), special[:, None])]
    exact = getattr(np, name)
    for pair in pairs:
        with np.errstate(all="ignore"):
            expected = exact(*(each.astype(float, "C") for each in np.broadcast_arrays(*pair)))
        assert_within_ulps(kernels.pointwise(name, pair), torch.tensor(expected), ulps)


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_activations_are_within_a_few_ulps_of_torch(kernels, name):
    x = whole_range()
    expected = getattr(F, name)(torch.tensor(x)).numpy()
    np.testing.assert_allclose(kernels.pointwise(name, [x]), expected, rtol=4 * EPS, atol=TINY)


@pytest.mark.parametrize("name", ["silu", "mish", "selu", "softsign"])
def test_backward_matches_torch(kernels, random, name):
    x = whole_range()
    grad = random(x.size)
    leaf = torch.tensor(x, requires_grad=True)
    getattr(F, name)(leaf).backward(torch.tensor(grad))
    actual = kernels.pointwise(f"{name}_grad", [grad, x])
    # The slopes are sums of terms as large as 1 that can cancel.
    np.testing.assert_allclose(actual / grad, leaf.grad.numpy() / grad, rtol=16 * EPS, atol=2 * EPS)


@pytest.mark.parametrize(
    ("name", "ulps"), [("tan", 3), ("erfinv", 16), ("lgamma", 8), ("i0e", 8), ("i1e", 8)]
)
def test_longer_formulas_keep_their_digits_near_zeros_and_poles(kernels, name, ulps):
    x = abs(whole_range()) if name == "lgamma" else whole_range()
    function = getattr(torch, name, None) or getattr(torch.special, name)
    expected = function(torch.tensor(x).double()).float()
    np.testing.assert_allclose(kernels.pointwise(name, [x]), expected, ulps * EPS, TINY)


@pytest.mark.parametrize("name", ["lgamma", "digamma"])
def test_gamma_functions_are_reflected_below_zero(kernels, name):
    x = whole_range()
    expected = getattr(torch, name)(torch.tensor(x).double()).float()
    np.testing.assert_allclose(kernels.pointwise(name, [x]), expected, 16 * EPS, 64 * EPS)


@pytest.mark.parametrize("goal", [np.inf, -np.inf, 0.0, -0.0, 1.0, np.nan])
def test_nextafter_is_exact(kernels, goal):
    powers = np.ldexp(np.float32(1), np.arange(-149, 128))
    x = np.concatenate([whole_range(), powers, -powers, [np.finfo(np.float32).max]])
    with np.errstate(all="ignore"):
        expected = torch.tensor(np.nextafter(x, np.float32(goal)))
    assert_within_ulps(kernels.pointwise("nextafter_float32", [x, goal]), expected, 0)


def test_logarithms_of_whole_powers_are_whole(kernels):
    for name, base, reach in [("log2", 2.0, 127), ("log10", 10.0, 11)]:
        exponents = np.resize(np.arange(reach), 4096)
        powers = (base**exponents).astype(np.float32)
        np.testing.assert_array_equal(kernels.pointwise(name, [powers]), exponents)


def test_gelu_keeps_its_tail(kernels):
    x = np.linspace(-12, 12, 9999, dtype=np.float32)
    wide = torch.tensor(x).double()
    expected = (wide * torch.special.erfc(-wide / 2**0.5) / 2).numpy()
    error = abs(kernels.pointwise("gelu", [x]) - expected)
    assert (error <= EPS * (4 + x * x) * abs(expected)).all()


@pytest.mark.parametrize(
    "expression",
    [
        *[f"x.{name}()" for name in ELEMENTARY],
        *[f"F.{name}(x)" for name in (*ACTIVATIONS, "hardswish", "relu6", "gelu")],
        "F.gelu(x, approximate='tanh')",
        "F.softplus(x, 2.0, 5.0)",
        "F.elu(x, 0.5)",
        "F.leaky_relu(x, 0.2)",
        "F.hardswish(x * 1, inplace=True)",
        "x.clamp(-1, 2)",
        "x.clamp(min=0.5)",
        "x.clamp(max=0.5)",
        "x.clamp(y, y + 1)",
        "x / y",
        "x.fmod(y)",
        "x**y",
        "1.5**x",
        "x**-2 + x**0.5",
        "x.where(x > y, y)",
        "x.masked_fill(y <= 0, -inf)",
        *[f"x.{name}(y)" for name in ("atan2", "hypot", "copysign", "fmax", "logaddexp", "xlogy")],
        *[f"x.{name}()" for name in ("tan", "erfc", "logit", "nan_to_num")],
        *[f"F.{name}(x)" for name in ("logsigmoid", "celu", "hardshrink", "softshrink")],
        "F.threshold(x, 1.0, 7.0)",
        "x.logit(0.125)",
    ],
)
def test_fused_ops_and_rules_match_their_plain_definitions(random, expression):
    arrays = whole_range(), random(1 << 16), random(1 << 16)
    if "elu(" in expression:  # As in torch, elu's slope at NaN differs from small calls to large.
        arrays[0][np.isnan(arrays[0])] = 0

    def run(piece):
        x, y, grad = (reference_impl.tensor(array[piece]) for array in arrays)
        names = {"x": x.requires_grad_(), "y": y.requires_grad_(), "inf": np.inf}
        result = eval(expression, {"F": reference_impl.nn.functional, **names})
        result.backward(grad)
        slopes = [(leaf.grad / grad).numpy() for leaf in (x, y) if leaf.grad is not None]
        return [result.detach().numpy(), *slopes]

    # Pieces this small are left to the plain definitions.
    pieces = [run(slice(start, start + 1024)) for start in range(0, 1 << 16, 1024)]
    for fused, *plain in zip(run(slice(None)), *pieces, strict=True):
        # Slopes are sums of terms as large as 1 that can cancel, as 1 - x * x does near a pole.
        tolerance = 1e-3 if expression.startswith("x.a") else 16 * EPS
        np.testing.assert_allclose(fused, np.concatenate(plain), rtol=tolerance, atol=16 * EPS)


@pytest.mark.parametrize("name", ["eq", "ne", "ge", "gt", "le", "lt"])
def test_comparisons(kernels, random, name):
    a, b = np.round(random(3, 131, 101)), np.round(random(131, 101))
    a[0, :5], b[3:9] = np.nan, np.nan
    for other in b, 1.0:
        actual = kernels.pointwise_with_bools(name, [a, other])
        np.testing.assert_array_equal(actual, getattr(operator, name)(a, other), strict=True)


@pytest.mark.parametrize("mask_shape", [(5, 67, 301), (67, 301), (5, 67, 1), (5, 1, 301), (1,)])
def test_selection_in_any_layouts(kernels, random, mask_shape):
    for _ in range(12):
        mask, a, b = random(*mask_shape) > 0, random(5, 67, 301), random(67, 301)
        actual = kernels.pointwise_with_bools("where", [mask, a, b])
        np.testing.assert_array_equal(actual, np.where(mask, a, b), strict=True)


def test_large_transposed_operands(kernels, random):
    a, b = random(1031, 523, layout="contiguous"), random(523, 1031, layout="contiguous").T
    np.testing.assert_array_equal(kernels.pointwise("sub", [a, b]), a - b)
    np.testing.assert_array_equal(kernels.pointwise("sub", [b, a]), b - a)
    assert kernels.pointwise("sub", [b, a]).strides == b.strides


@pytest.mark.parametrize("columns", [2048, 2051])
def test_results_too_large_for_the_caches(kernels, random, columns):
    a, b = random(2000, columns, layout="contiguous"), random(columns, 2000, layout="contiguous").T
    for other in a, b:
        np.testing.assert_array_equal(kernels.pointwise("mul", [a, other]), a * other)


def test_formulas_are_plain_python():
    assert formulas.mish(1.0) == pytest.approx(F.mish(torch.tensor(1.0)).item())


@pytest.mark.parametrize(
    ("shape", "other"),
    [
        ((3, 37, 19, 23), (3, 37, 19, 23)),
        ((3, 37, 19, 23), (37, 1, 1)),
        ((3, 37, 19, 23), (3, 37, 1, 1)),
        ((20000, 3), (3,)),
        ((5, 9001), (5, 1)),
        ((70001,), (1,)),
    ],
)
@pytest.mark.parametrize("first", ["contiguous", "channels_last"])
@pytest.mark.parametrize("second", ["contiguous", "channels_last"])
def test_layouts_and_broadcasting(kernels, random, shape, other, first, second):
    a, b = random(*shape, layout=first), random(*other, layout=second)
    expected = a - b
    np.testing.assert_array_equal(kernels.pointwise("sub", [a, b]), expected)
    np.testing.assert_array_equal(kernels.pointwise("sub", [b, a]), -expected)
    assert kernels.pointwise("sub", [a, b], out=a) is a
    np.testing.assert_array_equal(a, expected)


def test_any_layouts(kernels, random):
    for _ in range(60):
        a, b = random(6, 21, 17, 19), random(6, 21, 17, 19)
        np.testing.assert_array_equal(kernels.pointwise("mul", [a, b]), a * b)


def test_numbers_in_any_position(kernels, random):
    x = random(40000, layout="contiguous")
    np.testing.assert_array_equal(kernels.pointwise("div", [3.0, x]), 3 / x)
    np.testing.assert_array_equal(kernels.pointwise("add_scaled", [x, x, 2.0]), x + 2 * x)
    np.testing.assert_array_equal(kernels.pointwise("add", [x, 1e300]), x + np.inf)


def test_a_broadcast_gradient_takes_the_saved_values_layout(kernels, random):
    result = random(4, 64, 7, 7, layout="channels_last")
    grad = np.broadcast_to(random(4, 64, 1, 1), result.shape)
    actual = kernels.pointwise("relu_grad", [grad, result])
    assert actual.strides == result.strides
    np.testing.assert_array_equal(actual, np.where(result > 0, grad, 0))


def test_declines(kernels):
    x = np.ones(1 << 16, np.float32)
    assert kernels.pointwise("no_such_formula", [x]) is None
    assert kernels.pointwise("mish", [x[:5]]) is None
    assert kernels.pointwise("mish", [x.astype(np.float64)]) is None
    assert kernels.pointwise("add", [x, np.ones((0, 1), np.float32)]) is None


@pytest.mark.parametrize("shape", [(301, 257), (5, 3, 70, 67), (70, 65, 3, 3), (3, 4, 5, 6, 7, 17)])
def test_copy_between_any_layouts(kernels, random, shape):
    for _ in range(20):
        source, out = random(*shape), random(*shape)
        assert kernels.copy(source, out) is out
        np.testing.assert_array_equal(out, source)
