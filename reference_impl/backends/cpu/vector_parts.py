"""Vectors as Python objects, on which a formula writes its own LLVM code just by being called."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numpy.polynomial import Chebyshev, Polynomial

from reference_impl.backends.cpu.pointers import call_llvm
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import (
    FLOAT_LANES,
    INT_LANES,
    arithmetic,
    built_in,
    comparison,
)

_DOUBLE_LANES = ir.VectorType(ir.DoubleType(), LANES)
_MASK_LANES = ir.VectorType(ir.IntType(1), LANES)
_FRACTION_BITS = INT_LANES([23] * LANES)
_SQRT_HALF_BITS = INT_LANES([int(np.float32(math.sqrt(0.5)).view(np.int32))] * LANES)


def _constant(number: float, kind: Any) -> Any:
    """A comparison of two constants has already become a Python bool."""
    return _MASK_LANES([number] * LANES) if type(number) is bool else kind([float(number)] * LANES)


def _instruction(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Turn `emit(builder, *values)` into a function of bundles and numbers."""

    def apply(*arguments: Any) -> Bundle:
        bundles = [each for each in arguments if isinstance(each, Bundle)]
        builder, length = bundles[0].builder, len(bundles[0].vectors)
        is_wide = any(each.vectors[0].type == _DOUBLE_LANES for each in bundles)
        kind = _DOUBLE_LANES if is_wide else FLOAT_LANES
        columns = [
            each.vectors if isinstance(each, Bundle) else [_constant(each, kind)] * length
            for each in arguments
        ]
        return Bundle(builder, [emit(builder, *values) for values in zip(*columns, strict=True)])

    return apply


def _operators(name: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    forward = _instruction(arithmetic(name))
    return forward, lambda second, first: forward(first, second)


class Bundle:
    """A few vectors that go through each instruction together.

    The processor then works on one while the others wait for their last results.
    """

    def __init__(self, builder: Any, vectors: list[Any]) -> None:
        self.builder, self.vectors = builder, vectors

    __add__, __radd__ = _operators("fadd")
    __sub__, __rsub__ = _operators("fsub")
    __mul__, __rmul__ = _operators("fmul")
    __truediv__, __rtruediv__ = _operators("fdiv")
    __lt__, __le__, __gt__, __ge__, __eq__, __ne__ = (
        _instruction(comparison(symbol)) for symbol in ("<", "<=", ">", ">=", "==", "!=")
    )
    __and__, __or__ = _instruction(ir.IRBuilder.and_), _instruction(ir.IRBuilder.or_)
    __neg__, __abs__ = _instruction(ir.IRBuilder.fneg), _instruction(built_in("fabs"))

    def __bool__(self) -> bool:
        raise TypeError("a formula must choose with `where`, not with `if`, `and` or `or`")


where = _instruction(ir.IRBuilder.select)
sqrt, copysign, round, ceil, floor, trunc = (
    _instruction(built_in(name)) for name in ("sqrt", "copysign", "rint", "ceil", "floor", "trunc")
)
widen = _instruction(lambda builder, x: builder.fpext(x, _DOUBLE_LANES))
narrow = _instruction(lambda builder, x: builder.fptrunc(x, FLOAT_LANES))

# These call the C library for each lane, which is right for any argument, and slow.
library_sin, library_cos = _instruction(built_in("sin")), _instruction(built_in("cos"))
library_fmod = _instruction(ir.IRBuilder.frem)


def rarely(mask: Bundle, if_true: Callable[[], Bundle], if_false: Bundle) -> Bundle:
    """Like `where`, but `if_true` is only computed once a lane needs it."""
    builder, usual_block = mask.builder, mask.builder.block
    bits = builder.bitcast(functools.reduce(builder.or_, mask.vectors), ir.IntType(LANES))
    with builder.if_then(builder.icmp_unsigned("!=", bits, bits.type(0)), likely=False):
        mended, rare_block = where(mask, if_true(), if_false), builder.block
    results = [builder.phi(FLOAT_LANES) for _ in mask.vectors]
    for result, usual, rare in zip(results, if_false.vectors, mended.vectors, strict=True):
        result.add_incoming(usual, usual_block)
        result.add_incoming(rare, rare_block)
    return Bundle(builder, results)


def polynomial(
    x: Bundle, function: Callable[[float], Any], low: float, high: float, degree: int
) -> Bundle:
    """The polynomial that meets `function` at the Chebyshev points between `low` and `high`."""
    series = Chebyshev.interpolate(np.vectorize(function), degree, domain=[low, high])
    factors = series.convert(kind=Polynomial).coef.tolist()
    return functools.reduce(lambda total, factor: total * x + factor, reversed(factors))


def odd_terms(
    square: Bundle, function: Callable[[float], float], reach: float, degree: int
) -> Bundle:
    """(function(x) - x) / x ** 3 as a polynomial in x ** 2, for an odd function up to `reach`."""
    return polynomial(square, lambda z: (function(z**0.5) / z**0.5 - 1) / z, 0, reach**2, degree)


@_instruction
def ldexp(builder: Any, value: Any, exponent: Any) -> Any:
    """value * 2 ** exponent, for whole exponents up to twice as large as a float32's."""
    if LANES == 16:
        every_lane, usual_rounding = ir.IntType(16)(-1), ir.IntType(32)(4)
        arguments = value, exponent, value, every_lane, usual_rounding
        return call_llvm(builder, "llvm.x86.avx512.mask.scalef.ps.512", FLOAT_LANES, *arguments)
    # Adding 2 ** 23 moves a whole number into the low bits. Each half then becomes a power of two.
    doubly_biased = builder.fadd(exponent, FLOAT_LANES([2.0**23 + 2 * 127] * LANES))
    bits = builder.and_(builder.bitcast(doubly_biased, INT_LANES), INT_LANES([511] * LANES))
    half = builder.lshr(bits, INT_LANES([1] * LANES))
    for part in half, builder.sub(bits, half):
        value = builder.fmul(value, builder.bitcast(builder.shl(part, _FRACTION_BITS), FLOAT_LANES))
    return value


def _emit_exponent(builder: Any, bits: Any) -> Any:
    return builder.ashr(builder.sub(bits, _SQRT_HALF_BITS), _FRACTION_BITS)


@_instruction
def exponent_of(builder: Any, value: Any) -> Any:
    """The whole e that brings a positive, normal value / 2 ** e between sqrt(1/2) and sqrt(2)."""
    return builder.sitofp(_emit_exponent(builder, builder.bitcast(value, INT_LANES)), FLOAT_LANES)


@_instruction
def mantissa_of(builder: Any, value: Any) -> Any:
    """value / 2 ** exponent_of(value). It lies in that range whatever the value is."""
    bits = builder.bitcast(value, INT_LANES)
    scale = builder.shl(_emit_exponent(builder, bits), _FRACTION_BITS)
    return builder.bitcast(builder.sub(bits, scale), FLOAT_LANES)
