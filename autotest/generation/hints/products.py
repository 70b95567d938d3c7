"""Products of vectors, matrices and tensors, and the linear layer."""

from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.extents import Shape, at_most, with_length, with_ones
from autotest.generation.hint import MOSTLY_FLOATING, SUMMING, Hint, Rule
from autotest.generation.layers import bias
from autotest.generation.roles import broadcastable, input_name, one_of, rank, ranked
from autotest.generation.values import finite
from autotest.worker.program import Layout, Make

# Between them: products, traces, diagonals, sums, implicit outputs, ellipses and capital letters.
_EQUATIONS = (
    "ij,jk->ik", "ij->ji", "bij,bjk->bik", "i,i", "i,j->ij", "ij,ij->", "ii", "ii->i", "ijk->j",
    "ij,kj", "ji", "...ij,...jk->...ik", "...i->...", "i...,i->...", "...ii->...i", "i...j",
    "ij,jk,kb->ib", "bi,kij,bj->bk", "ij,j", "iij,jk->ki", "ib,bK", "i j , j k -> k", ",ij->ij",
    "ijk,kjb->bi", "ij,ij->ij", "ij...,jk->ki...",
)  # fmt: skip


def _sized(draw: Draw, letters: str) -> Shape:
    """The letters stand for the batch, the rows, the inner dim and the columns."""
    return tuple(draw["sizes"]["bijk".index(letter)] for letter in letters.lower())


def _operand(name: str, letters: str) -> Rule:
    def rule(draw: Draw) -> Make:
        # Whether a NaN survives being scaled by zero is up to the library.
        domain = finite if draw.get("alpha", 1) == 0 else None
        return draw.tensor(name, _sized(draw, letters), domain=domain)

    return rule


def _product(left: str, **operands: str) -> Hint:
    """A hint for operands of fixed rank, each given by the letters of its dims."""
    rules = {name: _operand(name, letters) for name, letters in operands.items()}
    return PRODUCT.where(input_shape=lambda draw: _sized(draw, left), **rules)


def _scale(name: str) -> Rule:
    def rule(draw: Draw) -> Any:
        if "complex" in draw.dtype:
            return draw.pick(name, (2, 1, 0, -1, 0.5, 0.5 + 1.5j))
        return draw.pick(name, (2, 1, 0, -1, *((0.5, -2.5) if "float" in draw.dtype else (3, 1))))

    return rule


def _addend(draw: Draw) -> Make:
    """torch documents that with a `beta` of zero, not even a NaN in the addend has any effect."""
    if draw["beta"] == 0 and "float" in draw.dtype and draw.flag("addend is not finite"):
        return draw.holding("input", draw["input_shape"], draw.dtype, np.array([np.nan, 1, np.inf]))
    return draw.tensor("input", draw["input_shape"])


def _added_to(result: str, **operands: str) -> Hint:
    def addend_shape(draw: Draw) -> Shape:
        shape = _sized(draw, result)
        return shape if draw.form.is_inplace else broadcastable(draw, "input", shape, grow=False)

    return _product(result, **operands).where(
        input_shape=addend_shape, input=_addend, alpha=_scale("alpha"), beta=_scale("beta")
    )


def _with_a_short_batch(draw: Draw) -> Shape:
    """For an op that torch computes with one call for each matrix."""
    batch, *sizes = draw.sizes(4)
    return min(batch, 65), *at_most(4099, tuple(sizes))


def _left_shape(draw: Draw) -> Shape:
    batch, rows, inner, _ = draw["sizes"]
    shapes = [(rows, inner), (inner,), (batch, rows, inner), (2, batch, rows, inner)]
    return shapes[draw.pick("left rank", (0, 1, 2, 0, 3))]


def _right(draw: Draw) -> Make:
    batch, _, inner, columns = draw["sizes"]
    shape = draw.pick("right", ("matrix", "vector", "batch", "batch"))
    if shape != "batch":
        return draw.tensor("other", (inner, columns) if shape == "matrix" else (inner,))
    leading = broadcastable(draw, "other", draw["input_shape"][:-2] or (batch,))
    return draw.tensor("other", (*leading, inner, columns))


def _product_out_layout(draw: Draw) -> Layout:
    # torch fails to fold a batch into an `out` that is not contiguous.
    is_folded = max(rank(draw), draw["other"].rank) > 2
    return "contiguous" if is_folded else draw.any_layout("out")


def _linear_weight(draw: Draw) -> Any:
    return draw.tensor("weight", (draw["out_features"], draw["in_features"]))


def _inner_operand(draw: Draw) -> Make:
    shape = (*draw.small_shape("other")[1:], *draw["input_shape"][-1:])
    return draw.tensor("other", draw.pick("other.shape", (shape, shape, shape, ())))


def _kronecker_operand(draw: Draw) -> Make:
    return draw.tensor("other", draw.small_shape("other", 4)[1:], draw.mixed_dtype("other"))


def _alongside(name: str) -> Rule:
    """A rule for an operand that broadcasts with the main one, except along `dim`."""

    def rule(draw: Draw) -> Make:
        shape, dim = draw["input_shape"], draw["dim"]
        if dim is None or draw.pick(f"{name}.shape", (True, True, False)):
            return draw.tensor(name, shape)
        return draw.tensor(name, with_length(with_ones(draw, shape), dim, shape[dim]))

    return rule


def _triples(draw: Draw) -> Shape:
    shape, dim = draw["sizes"], draw["dim"]
    return with_length(shape, draw.dim("dim of three", len(shape)) if dim is None else dim, 3)


def _contracted_dims(draw: Draw) -> Any:
    count = draw.integer("contracted dims", 0, rank(draw))
    if draw.pick("dims as a count", (True, False, False)):
        return count
    left = draw.dims("left dims", rank(draw), count)
    return list(left), list(draw.dims("right dims", count + draw["free_dims"], count))


def _contracted_operand(draw: Draw) -> Make:
    shape, dims = draw["input_shape"], draw["dims"]
    if isinstance(dims, int):
        dims = range(-dims, 0), range(dims)
    sizes = [draw.small(f"b{n}", 1, 3) for n in range(len(dims[1]) + draw["free_dims"])]
    for left, right in zip(*dims, strict=True):
        sizes[right] = shape[left]
    return draw.tensor("b", sizes)


def _einsum_operands(draw: Draw) -> list[Make]:
    terms = draw["equation"].replace(" ", "").partition("->")[0].split(",")
    operands = []
    for n, term in enumerate(terms):
        name = input_name(n)
        before, dots, after = term.partition("...")
        batch = broadcastable(draw, name, draw["batch"], grow=False) if dots else ()
        operands.append(draw.tensor(name, (*_sized(draw, before), *batch, *_sized(draw, after))))
    return operands


def _einsum_sizes(draw: Draw) -> Shape:
    equation, sizes = draw["equation"], draw.sizes(4)
    is_squared = "ii" in equation
    return at_most(65, sizes) if is_squared else sizes


def _chain(draw: Draw) -> list[Make]:
    """Matrices that can be multiplied in turn. In `multi_dot`, the two ends may be vectors."""
    sizes = at_most(4099, draw.sizes(draw.pick("matrices", (3, 2, 4, 5)) + 1))
    shapes = [sizes[n : n + 2] for n in range(len(sizes) - 1)]
    if "tensors" in draw.parameters:
        shapes[0] = shapes[0][draw.pick("first is a vector", (0, 0, 1)) :]
        shapes[-1] = shapes[-1][: draw.pick("last is a matrix", (2, 2, 1))]
    return [draw.tensor(input_name(n), shape) for n, shape in enumerate(shapes)]


PRODUCT = SUMMING.where(sizes=lambda draw: draw.sizes(4), input_shape=_left_shape)
POWERS = SUMMING.but(dtypes=("float32", "float64", "int64", "int32", "complex64")).where(
    N=one_of("N", 2, 3, 5, 1, 0)
)

HINTS = {
    "matmul linalg.matmul": PRODUCT.where(other=_right, out_layout=_product_out_layout),
    "mm": _product("ij", mat2="jk"),
    "bmm": _product("bij", mat2="bjk"),
    "mv": _product("ij", vec="j"),
    "dot vdot": _product("j", tensor="j", other="j").where(sizes=lambda draw: draw.sizes(1) * 4),
    "outer ger": _product("i", vec2="k"),
    "addmm": _added_to("ik", mat1="ij", mat2="jk"),
    "addmv": _added_to("i", mat="ij", vec="j"),
    "addr": _added_to("ik", vec1="i", vec2="k"),
    "addbmm": _added_to("ik", batch1="bij", batch2="bjk").where(sizes=_with_a_short_batch),
    "baddbmm": _added_to("bik", batch1="bij", batch2="bjk"),
    "inner": SUMMING.where(other=_inner_operand),
    "kron": SUMMING.where(input_shape=ranked(0, 4), other=_kronecker_operand),
    "linalg.vecdot": SUMMING.where(input_shape=ranked(1), y=_alongside("y")),
    "cross linalg.cross": SUMMING.where(
        sizes=ranked(1),
        dim=lambda draw: draw.dim("dim", len(draw["sizes"])),
        input_shape=_triples,
        other=_alongside("other"),
    ),
    "tensordot": SUMMING.where(
        free_dims=one_of("free dims", 1, 0, 2),
        input_shape=lambda draw: draw.shape(1 if draw.is_given("dims") else 2, 4),
        dims=_contracted_dims,
        b=_contracted_operand,
    ),
    "einsum": SUMMING.where(
        equation=one_of("equation", *_EQUATIONS),
        sizes=_einsum_sizes,
        batch=lambda draw: draw.small_shape("batch", 2),
        operands=_einsum_operands,
    ),
    "chain_matmul linalg.multi_dot": SUMMING.where(matrices=_chain, tensors=_chain),
    "vander": POWERS.where(input_shape=lambda draw: at_most(6, draw.sizes(1))),
    "linalg.vander": POWERS.where(input_shape=lambda draw: at_most(6, draw.shape(1, 3))),
    "linear": PRODUCT.but(dtypes=MOSTLY_FLOATING, state="random").where(
        in_features=lambda draw: draw["sizes"][2],
        out_features=lambda draw: draw["sizes"][3],
        weight=_linear_weight,
        bias=lambda draw: bias(draw, draw["out_features"]),
    ),
}
