"""Changing the memory format of convolutions' weights, and of nothing else."""

from __future__ import annotations

from reference_impl._core.layouts import MemoryFormat
from reference_impl.nn.modules.conv import Conv2d, Conv3d, ConvTranspose2d, ConvTranspose3d
from reference_impl.nn.modules.module import M, Module


def convert_conv2d_weight_memory_format(module: M, memory_format: MemoryFormat) -> M:
    """Convert the weights of all two-dimensional convolutions in the module, in place."""
    return _convert(module, (Conv2d, ConvTranspose2d), memory_format)


def convert_conv3d_weight_memory_format(module: M, memory_format: MemoryFormat) -> M:
    """Convert the weights of all three-dimensional convolutions in the module, in place."""
    return _convert(module, (Conv3d, ConvTranspose3d), memory_format)


def _convert(module: M, kinds: tuple[type[Module], ...], memory_format: MemoryFormat) -> M:
    for layer in module.modules():
        if isinstance(layer, kinds):
            layer.weight.data = layer.weight.detach().clone(memory_format=memory_format)
    return module
