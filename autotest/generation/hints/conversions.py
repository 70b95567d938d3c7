"""Ops that convert a tensor to another dtype or to Python values, or that ask about dtypes."""

from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.hint import EXACT, POINTWISE, Hint, Rule
from autotest.generation.roles import main_operand, one_of, rank, ranked
from autotest.generation.values import bits_pool
from autotest.worker.dtypes import DTYPES, FLOATING
from autotest.worker.program import Constant, Make

_METHODS = {
    "float": "float32", "double": "float64", "half": "float16", "bfloat16": "bfloat16",
    "long": "int64", "int": "int32", "short": "int16", "char": "int8", "byte": "uint8",
    "bool": "bool", "cfloat": "complex64", "cdouble": "complex128",
}  # fmt: skip


def _model(draw: Draw) -> Make:
    return draw.tensor("other", (2,), draw.cast_dtype("other.dtype"), requires_grad=False)


def _conversion_to(dtype: str) -> Hint:
    def operand(draw: Draw) -> Any:
        draw.casts.append(dtype)
        return main_operand(draw)

    return EXACT.where(input=operand)


def _any_dtype(name: str) -> Rule:
    return lambda draw: Constant(draw.pick(name, draw.settings.dtypes or DTYPES))


def _of_any_dtype(name: str) -> Rule:
    """A number or a tensor. One without dims counts for less in promotion."""

    def rule(draw: Draw) -> Any:
        if draw.kind(name, "tensor", "number") == "number":
            return draw.pick(name, (1, 1.5, True, 2j))
        shape = draw.pick(f"{name}.shape", ((2,), ()))
        return draw.tensor(name, shape, _any_dtype(f"{name}.dtype")(draw).name)

    return rule


def _on_a_grid(draw: Draw) -> Make:
    """Sixteenths, and scales that are powers of two, leave no doubt about what is a half."""
    shape = draw["input_shape"]
    sixteenths = draw.run("input", bits_pool(), int(np.prod(shape))) % 257 - 128
    return draw.holding("input", shape, draw.dtype, sixteenths / 16, requires_grad=True)


def _quantizer(name: str, dtype: str, *options: float) -> Rule:
    def rule(draw: Draw) -> Any:
        if draw.kind(name, "tensor", "float", "int") != "tensor":
            return draw.pick(name, options)
        shape = (draw["input_shape"][draw["axis"]],) if "axis" in draw.parameters else (1,)
        return draw.holding(name, shape, dtype, np.roll(options, draw.integer(name, 0, 2)))

    return rule


FAKE_QUANTIZATION = POINTWISE.but(dtypes=FLOATING, signed_zeros=False, elementwise=False).where(
    input=_on_a_grid,
    scale=_quantizer("scale", "float32", 0.5, 0.125, 2.0),
    zero_point=_quantizer("zero_point", "int32", 0, 2, 6),
    axis=lambda draw: draw.integer("axis", 0, rank(draw) - 1),
    quant_min=one_of("quant_min", 0, -8, -128),
    quant_max=one_of("quant_max", 7, 15, 127),
)

HINTS = {
    "to type type_as": EXACT.where(other=_model),
    **{method: _conversion_to(dtype) for method, dtype in _METHODS.items()},
    "is_complex is_floating_point is_signed is_conj is_neg tolist": EXACT,
    "item is_nonzero": EXACT.where(
        input_shape=lambda draw: draw.pick("shape", ((), (1,), (1, 1)), ((0,), (2,)), "shape")
    ),
    "can_cast promote_types": EXACT.where(
        **{name: _any_dtype(name) for name in ("from_", "to", "type1", "type2")}
    ),
    "result_type": EXACT.where(
        **{
            name: _of_any_dtype(name)
            for name in ("tensor", "other", "scalar", "scalar1", "scalar2")
        }
    ),
    "fake_quantize_per_tensor_affine": FAKE_QUANTIZATION,
    "fake_quantize_per_channel_affine": FAKE_QUANTIZATION.where(input_shape=ranked(1)),
}
