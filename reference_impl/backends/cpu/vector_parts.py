"""The instructions that the elementary functions of `vector_math` are made of."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.polynomial import Chebyshev, Polynomial

from reference_impl.backends.cpu.pointers import call_llvm, operation
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import FLOAT_LANES, INT_LANES, MASK, VECTOR, WIDE_VECTOR

_FRACTION_BITS = INT_LANES([23] * LANES)

widen = operation(WIDE_VECTOR, VECTOR)(
    lambda builder, x: builder.fpext(x, ir.VectorType(ir.DoubleType(), LANES))
)
narrow = operation(VECTOR, WIDE_VECTOR)(lambda builder, x: builder.fptrunc(x, FLOAT_LANES))

# These call the C library for each lane, which is right for any argument, and slow.
library_sin = operation(VECTOR, VECTOR)(
    lambda builder, x: call_llvm(builder, f"llvm.sin.v{LANES}f32", FLOAT_LANES, x)
)
library_cos = operation(VECTOR, VECTOR)(
    lambda builder, x: call_llvm(builder, f"llvm.cos.v{LANES}f32", FLOAT_LANES, x)
)
library_fmod = operation(VECTOR, VECTOR, VECTOR)(ir.IRBuilder.frem)


@operation(types.boolean, MASK)
def any_lane(builder: Any, mask: Any) -> Any:
    bits = builder.bitcast(mask, ir.IntType(LANES))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def polynomial(
    function: Callable[[float], float], low: float, high: float, degree: int, kind: Any = VECTOR
) -> Any:
    """The polynomial that meets `function` at the interval's Chebyshev points, for vectors."""

    def emit(builder: Any, x: Any) -> Any:
        series = Chebyshev.interpolate(np.vectorize(function), degree, domain=[low, high])
        factors = [x.type([float(each)] * LANES) for each in series.convert(kind=Polynomial).coef]
        total = factors.pop()
        for factor in reversed(factors):
            product = builder.fmul(total, x, flags=["contract"])
            total = builder.fadd(product, factor, flags=["contract"])
        return total

    return operation(kind, kind)(emit)


def odd_terms(
    function: Callable[[float], float], reach: float, degree: int, kind: Any = VECTOR
) -> Any:
    """The polynomial p for which an odd `function` is x + x ** 3 * p(x ** 2), up to `reach`."""

    def rest(square: float) -> float:
        x = math.sqrt(square)
        return (function(x) / x - 1) / square

    return polynomial(rest, 0, reach**2, degree, kind)


@operation(VECTOR, VECTOR, VECTOR)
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


@operation(types.UniTuple(VECTOR, 2), VECTOR)
def frexp(builder: Any, value: Any) -> Any:
    """m between sqrt(1/2) and sqrt(2) and a whole e, for a positive, normal value of m * 2 ** e."""
    bits = builder.bitcast(value, INT_LANES)
    lowest = builder.bitcast(FLOAT_LANES([math.sqrt(0.5)] * LANES), INT_LANES)
    exponent = builder.ashr(builder.sub(bits, lowest), _FRACTION_BITS)
    mantissa = builder.sub(bits, builder.shl(exponent, _FRACTION_BITS))
    pair = ir.ArrayType(FLOAT_LANES, 2)(ir.Undefined)
    pair = builder.insert_value(pair, builder.bitcast(mantissa, FLOAT_LANES), 0)
    return builder.insert_value(pair, builder.sitofp(exponent, FLOAT_LANES), 1)
