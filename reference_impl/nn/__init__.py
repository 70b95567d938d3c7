"""Neural networks: modules, their parameters, and the functions behind them."""

# ruff: noqa: F401
from reference_impl._ops.linear_cross_entropy import LinearCrossEntropyOptions
from reference_impl.nn import attention, functional, init, parallel, utils
from reference_impl.nn.modules import *  # noqa: F403
from reference_impl.nn.parameter import (
    Buffer,
    Parameter,
    UninitializedBuffer,
    UninitializedParameter,
)
