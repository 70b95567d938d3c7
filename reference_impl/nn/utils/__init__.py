"""Tools for gradients and parameters, and for changing how an existing module works."""

# ruff: noqa: F401
from reference_impl.nn.utils import parametrizations, parametrize, rnn, stateless
from reference_impl.nn.utils.clip_grad import (
    clip_grad_norm,
    clip_grad_norm_,
    clip_grad_value_,
    clip_grads_with_norm_,
    get_total_norm,
)
from reference_impl.nn.utils.convert_parameters import parameters_to_vector, vector_to_parameters
from reference_impl.nn.utils.fusion import (
    fuse_conv_bn_eval,
    fuse_conv_bn_weights,
    fuse_linear_bn_eval,
    fuse_linear_bn_weights,
)
from reference_impl.nn.utils.init import skip_init
from reference_impl.nn.utils.memory_format import (
    convert_conv2d_weight_memory_format,
    convert_conv3d_weight_memory_format,
)
from reference_impl.nn.utils.spectral_norm import remove_spectral_norm, spectral_norm
from reference_impl.nn.utils.weight_norm import remove_weight_norm, weight_norm
