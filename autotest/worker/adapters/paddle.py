"""Paddle. Its `compat` namespace follows torch, and is preferred wherever it has the op."""

import operator
import re
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from ..arrays import CARRIERS, MARKER, View
from ..program import Call
from . import MappedAdapter, Unmapped, spells

_OTHER_STATE = r"RNN|LSTM|GRU|Transformer|Multihead|Bilinear|InstanceNorm|AdaptiveLog|utils\."
_FALSE_FRIENDS = (
    "bilinear|histogram|histogramdd|lu|lu_solve|lstsq|qr|svd|i?stft|cov|tensordot|to|type|set_"
    "|resize_|scatter_|slice_scatter|as_strided.*|embedding_renorm_|^adaptive_max_pool1d"
    "|[fF]ractional_?[mM]ax.*|ctc_loss|CTCLoss|CrossEntropyLoss|instance_norm"
)
_HIGHEST_RANK = 6  # that can be sliced
_STATE_KEYS = {
    "_mean": "running_mean", "_variance": "running_var", "scale": "weight", "_weight": "weight",
}  # fmt: skip


def _attribute(wanted: bool) -> bool | None:
    """A layer's parameter is described by None for the usual one, and False for none."""
    return None if wanted else False


def _kept_share(momentum: float | None) -> float:
    if momentum is None:
        raise Unmapped("a cumulative average")
    return 1 - momentum


def _is_unbiased(correction: float | None) -> bool:
    if correction not in (None, 0, 1):
        raise Unmapped("a correction other than 0 and 1")
    return correction != 0


class PaddleAdapter(MappedAdapter):
    unseen = ("field names", "num_batches_tracked")
    misspelled = (
        f"{MappedAdapter.misspelled}|argument .*must be|The type of '|Scalar only supports"
        "|be (a )?([Tt]ensor|Variable|scalar type|int, list)|'(int|float|bool)' object has no"
    )
    names: ClassVar = {
        "manual_seed": "seed",
        r"(?:nn\.functional\.)?conv_transpose(\d)d": r"nn.functional.conv\1d_transpose",
        r"nn\.ConvTranspose(\d)d": r"nn.Conv\1DTranspose",
        r"nn\.functional\.multilabel_(\w+)": r"nn.functional.multi_label_\1",
        r"(?:Tensor\.)?(det|matrix_exp|matrix_power|corrcoef)": r"linalg.\1",
        r"(?:Tensor\.)?(?:mvlgamma|special\.multigammaln)": "multigammaln",
        r"linalg\.slogdet": "compat.slogdet",
        r"linalg\.(diagonal|matmul)": r"\1",
        r"(?:Tensor\.)?pinverse": "linalg.pinv",
        r"Tensor\.(equal|max|min|median|nanmedian|slogdet|sort|split|unique)": r"compat.\1",
    }
    keywords: ClassVar = {
        "input": ("x",), "other": ("y",), "dim": ("axis",), "dims": ("axis", "axes"),
        "dim1": ("axis1",), "dim2": ("axis2",), "start_dim": ("start_axis",),
        "end_dim": ("stop_axis",), "eps": ("epsilon",), "size": ("shape", "out_shape"),
        "return_indices": ("return_mask",), "lambd": ("threshold",), "diagonal": ("offset",),
        "min_val": ("min",), "max_val": ("max",), "ord": ("p",), "train": ("training",),
        "stride": ("strides",), "padding": ("paddings",), "dilation": ("dilations",),
        "tau": ("temperature",), "m": ("num_columns",), "N": ("n",), "end": ("stop",),
        "from_": ("min",), "to": ("max",), "target": ("label",),
    }  # fmt: skip
    conversions: ClassVar = {
        (r".*avg_pool\dd", "count_include_pad"): ("exclusive", operator.not_),
        (r".*batch_norm|nn\.BatchNorm\dd", "momentum"): ("momentum", _kept_share),
        (r"nn\.(Conv(Transpose)?\dd|GroupNorm|BatchNorm\dd)", "bias"): ("bias_attr", _attribute),
        (r".*(affine_grid|grid_sample)", "align_corners"): ("align_corners", bool),
        (r"(Tensor\.)?std", "correction"): ("unbiased", _is_unbiased),
        # Unlike the one in `nn.functional`, it takes a negative index for none.
        ("embedding", "padding_idx"): ("padding_idx", lambda index: index if index >= 0 else None),
        (r".*_pool\dd", "stride"): ("stride", lambda stride: stride or None),
    }
    unmapped: ClassVar = {
        rf"nn\.({_OTHER_STATE}).*": "a layer whose state is laid out in another way",
        r"\w+_loss|kl_div|binary_cross_entropy\w*": "a loss whose reduction is a number",
        rf"(.*\.)?({_FALSE_FRIENDS})": "an op whose namesake takes or returns other things",
    }

    def __init__(self, module: str, device: str) -> None:
        super().__init__(module, "cpu")
        self.device = device
        self.library.set_device(device.replace("cuda", "gpu"))

    def start(self) -> None:
        # Its crash report allocates memory, so it deadlocks when the crash is in the allocator.
        self.library.disable_signal_handler()
        if self.device.startswith("cuda"):
            self.library.base.core.set_cublas_switch(False)
            self.library.base.core.set_cudnn_switch(False)

    def candidates(self, path: str) -> Iterator[str]:
        namespace, _, name = path.rpartition(".")
        if namespace != "Tensor":
            yield f"compat.{path}"
        yield from (path, re.sub(r"(\d)d$", r"\1D", path))
        if namespace in ("Tensor", "special"):
            yield name
        if namespace in ("", "Tensor", "special"):
            yield from (f"compat.nn.functional.{name}", f"nn.functional.{name}")

    def perform(self, call: Call) -> Any:
        result = super().perform(call)
        if re.fullmatch(r"nn\.init\.\w+_", call.callee):  # it fills, and returns nothing
            return call.args[0] if call.args else dict(call.kwargs)["tensor"]
        return result

    def explain(self, error: Exception) -> str:
        summary = str(error).rpartition("Error Message Summary:")[2]
        return re.sub(r"\s*\(at \S+:\d+\)", "", summary).strip("-\n ")

    def tensor(self, array: np.ndarray, dtype: str) -> Any:
        tensor = self.library.to_tensor(array)
        return tensor.astype(dtype) if dtype in CARRIERS else tensor

    def view(self, memory: Any, view: View, shape: tuple[int, ...]) -> Any:
        if len(view.memory_shape) > _HIGHEST_RANK:
            raise Unmapped(f"a view of over {_HIGHEST_RANK} dims")
        if view.expands:
            # Its `expand` copies.
            steps = zip(memory.strides, memory.shape, strict=True)
            strides = [stride * (size > 1) for stride, size in steps]
            return memory.as_strided(list(shape), strides).detach()
        if view.order:
            return memory.transpose(list(view.order)).detach()
        return memory[view.window].detach()

    def strides(self, tensor: Any) -> tuple[int, ...]:
        return tuple(tensor.strides)

    def read(self, tensor: Any, dtype: str) -> np.ndarray:
        # NumPy would get bfloat16 as raw bits.
        return (tensor.astype(CARRIERS[dtype]) if dtype in CARRIERS else tensor).numpy()

    def overwrite(self, tensor: Any) -> None:
        tensor.detach().fill_(True if self.dtype(tensor) == "bool" else MARKER)

    def track(self, tensor: Any) -> Any:
        tensor.stop_gradient = False
        return tensor

    def gradients(
        self, outputs: list[Any], inputs: list[Any], upstream: list[Any], create_graph: bool
    ) -> Sequence[Any]:
        grad = self.library.grad
        return grad(outputs, inputs, upstream, create_graph=create_graph, allow_unused=True)

    def synchronize(self) -> None:
        if self.device != "cpu":  # on the CPU, it raises
            self.library.device.synchronize()

    @spells(r"(Tensor\.)?(transpose|swapdims|swapaxes)")
    def _transpose(self, input: Any, dim0: int, dim1: int) -> Any:
        return self.library.transpose(input, dim0, dim1)

    @spells(r"(Tensor\.)?gather")
    def _gather(self, input: Any, dim: int, index: Any) -> Any:
        return self.library.take_along_axis(input, index, dim, broadcast=False)

    @spells(r"(Tensor\.)?scatter")
    def _scatter(self, input: Any, dim: int, index: Any, src: Any) -> Any:
        return self.library.put_along_axis(input, index, src, dim, broadcast=False)

    @spells(r"nn\.functional\.cross_entropy")
    def _cross_entropy(
        self, input: Any, target: Any, weight: Any, ignore_index: int, reduction: str
    ) -> Any:
        if len(input.shape) != 2 or self.shape(target) == self.shape(input):
            raise Unmapped("soft targets, or classes along another dim than the last")
        loss = self.library.nn.functional.cross_entropy
        return loss(input, target, weight, ignore_index=ignore_index, reduction=reduction)

    @spells(r"nn\.functional\.smooth_l1_loss")
    def _smooth_l1_loss(self, input: Any, target: Any, reduction: str, beta: float) -> Any:
        loss = self.library.nn.functional.smooth_l1_loss
        return loss(input, target, reduction, delta=beta, is_huber=False)

    @spells(r"nn\.functional\.huber_loss")
    def _huber_loss(self, input: Any, target: Any, reduction: str, delta: float) -> Any:
        return self.library.nn.functional.smooth_l1_loss(input, target, reduction, delta=delta)

    @spells(r"nn\.SmoothL1Loss")
    def _smooth_l1_layer(self, reduction: str, beta: float) -> Any:
        return self.library.nn.SmoothL1Loss(reduction, delta=beta, is_huber=False)

    @spells(r"Module\.to")
    def _convert_module(self, module: Any, dtype: Any) -> Any:
        return module.to(dtype=dtype)

    @spells(r"Module\.state_dict")
    def _state(self, module: Any) -> dict[str, Any]:
        own = module.state_dict()
        state = {_STATE_KEYS.get(key, key): own[key] for key in own}
        return state | {"num_batches_tracked": None} if "running_mean" in state else state

    @spells(r"Module\.load_state_dict")
    def _load_state(self, module: Any, state: dict[str, Any]) -> None:
        module.set_state_dict(
            {key: state[_STATE_KEYS.get(key, key)] for key in module.state_dict()}
        )
