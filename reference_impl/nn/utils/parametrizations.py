"""Ready-made parametrizations of a weight: by length, by spectral norm, and as orthogonal."""

from __future__ import annotations

import functools
from typing import Any

from reference_impl import linalg
from reference_impl._core.dtypes import finfo
from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import no_grad
from reference_impl._ops.creation import eye, zeros_like
from reference_impl._ops.joining import cat
from reference_impl.nn import functional as F
from reference_impl.nn.modules.module import M, Module
from reference_impl.nn.utils._recomputing import as_matrix, output_dim
from reference_impl.nn.utils.parametrize import register_parametrization
from reference_impl.nn.utils.weight_norm import lengths_of, with_lengths

_FIRST_ITERATIONS = 15
_ORTHOGONAL_MAPS = ("matrix_exp", "cayley", "householder")


class _WeightNorm(Module):
    def __init__(self, dim: int | None) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, weight_g: Tensor, weight_v: Tensor) -> Tensor:
        return with_lengths(weight_g, weight_v, self.dim)

    def right_inverse(self, weight: Tensor) -> tuple[Tensor, Tensor]:
        return lengths_of(weight, self.dim), weight


def weight_norm(module: M, name: str = "weight", dim: int | None = 0) -> M:
    """Keep a weight as a length and a direction for each slice along `dim`.

    The module also loads what `nn.utils.weight_norm` saves.
    """
    register_parametrization(module, name, _WeightNorm(dim), unsafe=True)
    module.register_load_state_dict_pre_hook(functools.partial(_rename_hooks_keys, name))
    return module


def _rename_hooks_keys(
    name: str, _: Module, state: dict[str, Any], prefix: str, *rest: Any
) -> None:
    keys = [f"{prefix}{name}_{part}" for part in "gv"]
    if all(key in state for key in keys):
        for index, key in enumerate(keys):
            state[f"{prefix}parametrizations.{name}.original{index}"] = state.pop(key)


class _SpectralNorm(Module):
    """Keeps estimates of the leading singular vectors, which each use in training improves."""

    def __init__(self, weight: Tensor, n_power_iterations: int, dim: int, eps: float) -> None:
        super().__init__()
        if not -weight.ndim <= dim < weight.ndim:
            raise IndexError(f"spectral_norm: the shape {list(weight.shape)} has no dim {dim}")
        if n_power_iterations < 1:
            raise ValueError(f"spectral_norm: cannot take {n_power_iterations} iterations")
        self.n_power_iterations, self.dim, self.eps = n_power_iterations, dim % weight.ndim, eps
        if weight.ndim > 1:
            matrix = as_matrix(weight, dim)
            for name, size in zip(("_u", "_v"), matrix.shape, strict=True):
                self.register_buffer(name, self._unit(weight.new_empty(size).normal_()))
            self._iterate(matrix, _FIRST_ITERATIONS)

    def forward(self, weight: Tensor) -> Tensor:
        if weight.ndim == 1:
            return self._unit(weight)
        matrix = as_matrix(weight, self.dim)
        self._iterate(matrix, self.n_power_iterations if self.training else 0)
        # Copies, because another use may overwrite the vectors before this one's backward pass.
        return weight / self._u.clone().vdot(matrix @ self._v.clone())

    def right_inverse(self, value: Tensor) -> Tensor:
        return value

    @no_grad()
    def _iterate(self, matrix: Tensor, times: int) -> None:
        for _ in range(times):
            self._u.copy_(self._unit(matrix @ self._v))
            self._v.copy_(self._unit(matrix.mH @ self._u))

    def _unit(self, vector: Tensor) -> Tensor:
        return F.normalize(vector, dim=0, eps=self.eps)


def spectral_norm(
    module: M,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> M:
    """Divide a weight by its largest singular value. `dim` is its dimension of outputs."""
    weight = _tensor_of(module, name)
    normalise = _SpectralNorm(weight, n_power_iterations, output_dim(module, dim), eps)
    return register_parametrization(module, name, normalise)


class _Orthogonal(Module):
    """Maps a matrix's lower triangle to orthonormal columns, and turns those by `base`, if any.

    With a `base`, an assigned weight becomes the base, so training starts where the map is tame.
    """

    def __init__(self, weight: Tensor, orthogonal_map: str, use_trivialization: bool) -> None:
        super().__init__()
        self.shape, self.orthogonal_map = weight.shape, orthogonal_map
        if use_trivialization:
            self.register_buffer("base", None)

    def forward(self, X: Tensor) -> Tensor:
        tall = self._turned(X)
        is_reflected = self.orthogonal_map == "householder"
        columns = _by_reflections(tall) if is_reflected else self._by_rotation(tall)
        return self._turned(self.base @ columns if hasattr(self, "base") else columns)

    @no_grad()
    def right_inverse(self, Q: Tensor) -> Tensor:
        if Q.shape != self.shape:
            raise ValueError(f"orthogonal: needs the shape {list(self.shape)}, not {list(Q.shape)}")
        if hasattr(self, "base"):
            self.base = _completed(self._turned(Q))
            origin = zeros_like(Q)
            origin.diagonal(0, -2, -1).fill_(-1)  # which every map takes to the identity
            return origin
        if self.orthogonal_map != "householder":
            raise NotImplementedError(f"without a base, {self.orthogonal_map} cannot be inverted")
        packed, scales = self._turned(Q).geqrf()
        signs = packed.diagonal(0, -2, -1).sign_()
        signs.copy_(signs.where(scales != 0, -signs))  # the map reflects even where QR did not
        return self._turned(packed)

    def _turned(self, matrix: Tensor) -> Tensor:
        """The transpose, if the weight is wider than tall."""
        return matrix.mT if self.shape[-2] < self.shape[-1] else matrix

    def _by_rotation(self, tall: Tensor) -> Tensor:
        rows, columns = tall.shape[-2:]
        lower = F.pad(tall.tril(), (0, rows - columns))
        skew = lower - lower.mH
        if self.orthogonal_map == "matrix_exp":
            return linalg.matrix_exp(skew)[..., :columns]
        identity = _identity(skew)
        return linalg.solve(identity - skew / 2, identity + skew / 2)[..., :columns]


def _by_reflections(tall: Tensor) -> Tensor:
    """Each column below the diagonal is a reflection, and the diagonal holds fixed signs."""
    vectors = tall.tril(-1)
    columns = linalg.householder_product(vectors, 2 / (1 + (vectors * vectors).sum(-2)))
    return columns * tall.diagonal(0, -2, -1).int().unsqueeze(-2)


def _completed(tall: Tensor) -> Tensor:
    """A square orthogonal matrix that starts with these columns, once they are orthonormal."""
    *batch, rows, columns = tall.shape
    tolerance = 10 * rows * finfo(tall.dtype).eps
    if rows == columns and (tall.mH @ tall).allclose(_identity(tall), atol=tolerance):
        return tall.clone()
    more = tall.new_empty((*batch, rows, rows - columns)).normal_()
    basis, triangle = linalg.qr(cat([tall, more], -1))
    return basis * triangle.diagonal(0, -2, -1).sgn().unsqueeze(-2)


def _identity(square: Tensor) -> Tensor:
    return eye(square.shape[-1], dtype=square.dtype, device=square.device)


def orthogonal(
    module: M,
    name: str = "weight",
    orthogonal_map: str | None = None,
    *,
    use_trivialization: bool = True,
) -> M:
    """Keep a weight's columns orthonormal, or its rows if there are fewer."""
    weight = _tensor_of(module, name)
    if weight.ndim < 2:
        raise ValueError(f"orthogonal: {name!r} is no matrix, but has {weight.ndim} dimensions")
    if orthogonal_map is None:
        is_square = weight.shape[-2] == weight.shape[-1]
        orthogonal_map = "matrix_exp" if is_square or weight.is_complex() else "householder"
    if orthogonal_map not in _ORTHOGONAL_MAPS:
        raise ValueError(f"orthogonal: {orthogonal_map!r} is none of {', '.join(_ORTHOGONAL_MAPS)}")
    if orthogonal_map == "householder" and weight.is_complex():
        raise ValueError(f"orthogonal: the householder map is for real weights, not {weight.dtype}")
    constrain = _Orthogonal(weight, orthogonal_map, use_trivialization)
    return register_parametrization(module, name, constrain, unsafe=True)


def _tensor_of(module: Module, name: str) -> Tensor:
    if not isinstance(weight := getattr(module, name, None), Tensor):
        raise ValueError(f"{type(module).__name__} has no parameter or buffer {name!r}")
    return weight
