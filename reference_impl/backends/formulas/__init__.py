"""Pointwise formulas, each a plain function of scalars that back ends compile into one fused pass.

To fuse another op, add a function with the op's name. To fuse its gradient rules, add `NAME_grad`
for `input` and `NAME_grad_for_OPERAND` for another, with the rule's own parameters.

A formula has up to four parameters. It may use arithmetic, comparisons, `&`, `|`, the other
functions of this package, and `where` and the functions imported here, which each back end supplies
for its own number types. It chooses with `where` and never with `if`, so that it can run on a whole
vector of values at once. Back ends look all its names up here, so none may start with `_`.
"""

# ruff: noqa: F401, F403, UP029 (an imported function is also the formula of the op with its name)
from builtins import abs, round
from math import (
    acos,
    acosh,
    asin,
    asinh,
    atan,
    atan2,
    atanh,
    ceil,
    copysign,
    cos,
    cosh,
    erf,
    erfc,
    exp,
    exp2,
    expm1,
    floor,
    fmod,
    hypot,
    lgamma,
    log,
    log1p,
    log2,
    log10,
    pow,
    sin,
    sinh,
    sqrt,
    tan,
    trunc,
)

from reference_impl.backends.formulas.activations import *
from reference_impl.backends.formulas.arithmetic import *
from reference_impl.backends.formulas.elementary import *
from reference_impl.backends.formulas.losses import *
from reference_impl.backends.formulas.special import *
