"""Turning the windows of images into columns, and back."""

from __future__ import annotations

import math

from reference_impl._core import dtypes
from reference_impl._core.shapes import Dims, Shape
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTIONAL, op
from reference_impl._ops.gathering import slices_at, sum_of_slices
from reference_impl._ops.padding import constant_pad_nd
from reference_impl._ops.windows import each_dimension, has_batch, reach, slack, windows_of
from reference_impl.backends.kernels import Window


def _window(name: str, kernel_size: Dims, dilation: Dims, padding: Dims, stride: Dims) -> Window:
    return Window(
        each_dimension(name, "kernel_size", kernel_size, 2, least=1),
        each_dimension(name, "stride", stride, 2, least=1),
        each_dimension(name, "padding", padding, 2, least=0),
        each_dimension(name, "dilation", dilation, 2, least=1),
    )


def _check(name: str, input: Tensor, dims: int) -> None:
    if 0 in input.shape[has_batch(name, input.shape, dims) :]:
        raise RuntimeError(f"{name}: only the batch may be empty in the shape {list(input.shape)}")
    if not (input.dtype._differentiable or input.dtype is dtypes.bool):
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")


def _places(name: str, like: Tensor, size: Shape, window: Window) -> tuple[Tensor, Shape]:
    """For each tap and window, its flat position in the padded image; and that image's size."""
    if min(slack(size, window)) < 0:
        raise RuntimeError(
            f"{name}: a kernel that spans {reach(window)} does not fit in an image of size "
            f"{list(size)} with padding {list(window.padding)}"
        )
    xp = like._backend.xp
    padded = tuple(length + 2 * pad for length, pad in zip(size, window.padding, strict=True))
    numbers = xp.arange(math.prod(padded)).reshape(1, 1, *padded)
    windows = windows_of(xp, numbers, window._replace(padding=(0, 0)), window.positions(size))
    return wrap(windows.copy().reshape(math.prod(window.size), -1), like._backend), padded


def _with_margins(images: Tensor, rows: int, columns: int) -> Tensor:
    return constant_pad_nd(images, (columns, columns, rows, rows)) if rows or columns else images


@op(FUNCTIONAL, name="unfold")
def unfold_images(
    input: Tensor, kernel_size: Dims, dilation: Dims = 1, padding: Dims = 0, stride: Dims = 1
) -> Tensor:
    """Each window of each image as a column, in the shape (batch, channels * taps, windows).

    >>> torch.nn.functional.unfold(torch.tensor([[[1.0, 2.0, 3.0]]]), (1, 2)).tolist()
    [[1.0, 2.0], [2.0, 3.0]]
    """
    window = _window("unfold", kernel_size, dilation, padding, stride)
    _check("unfold", input, 2)
    places, _ = _places("unfold", input, input.shape[-2:], window)
    planes = _with_margins(input, *window.padding).flatten(-2)
    return slices_at(planes, planes.ndim - 1, places).flatten(-3, -2)


@op(FUNCTIONAL)
def fold(
    input: Tensor,
    output_size: Dims,
    kernel_size: Dims,
    dilation: Dims = 1,
    padding: Dims = 0,
    stride: Dims = 1,
) -> Tensor:
    """The adjoint of `unfold`: each column is added to its window of an image of `output_size`."""
    window = _window("fold", kernel_size, dilation, padding, stride)
    _check("fold", input, 1)
    size = each_dimension("fold", "output_size", output_size, 2, least=1)
    places, padded = _places("fold", input, size, window)
    (*batch, rows, columns), (taps, windows) = input.shape, places.shape
    if rows % taps or columns != windows:
        raise RuntimeError(
            f"fold: expected {windows} columns of a multiple of {taps} values, "
            f"but got the shape {list(input.shape)}"
        )
    planes = sum_of_slices(input, (*batch, rows // taps, math.prod(padded)), len(batch) + 1, places)
    return _with_margins(planes.unflatten(-1, padded), *[-pad for pad in window.padding])
