"""Programs for factorizations, whose signs, order and pivots torch leaves open.

Only the outline of the factors is compared. Their values are checked through expressions that
every valid answer shares, and which the library under test computes itself.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from autotest.generation.extents import constant
from autotest.generation.hint import Hint, Rule
from autotest.generation.program import Program, varied
from autotest.worker.program import Call, Ref

# Added to expressions that should be 0 or 1, so that their tolerance is an absolute one.
_LEVEL = 4


class Algebra:
    """Writes expressions on the factors as steps of a program."""

    def __init__(self, program: Program, factors: Ref) -> None:
        self.program, self.draw, self.factors = program, program.draw, factors
        self.is_complex = "complex" in self.draw.dtype
        self.rank = min(self.draw["input_shape"][-2:])

    def _name(self) -> str:
        return f"t{len(self.program.steps)}"

    def apply(self, operator: str, *operands: Any) -> Ref:
        return self.program.python(self._name(), operator, *operands)

    def method(self, owner: Ref, method: str, *args: Any) -> Ref:
        return self.program.method(self._name(), owner, method, *args)

    def function(self, path: str, *args: Any) -> Ref:
        return self.program.function(self._name(), path, *args)

    def unpack(self, count: int, factors: Ref | None = None) -> list[Ref]:
        return [self.apply("getitem", factors or self.factors, n) for n in range(count)]

    def adjoint(self, matrix: Ref) -> Ref:
        transposed = self.method(matrix, "transpose", -2, -1)
        return self.method(transposed, "conj") if self.is_complex else transposed

    def product(self, left: Ref, right: Ref) -> Ref:
        return self.apply("matmul", left, right)

    def gram(self, matrix: Ref) -> Ref:
        return self.product(self.adjoint(matrix), matrix)

    def leading_columns(self, matrix: Ref) -> Ref:
        return self.apply("getitem", matrix, (..., slice(None, self.rank)))

    def composed(self, left: Ref, diagonal: Ref, right: Ref) -> Ref:
        """`left @ diag(diagonal) @ right.mH`"""
        scaled = self.apply("mul", left, self.method(diagonal, "unsqueeze", -2))
        return self.product(scaled, self.adjoint(right))

    def require(self, name: str, expression: Ref) -> None:
        """Compare an expression that is constant for valid factors, such as `Q.mH @ Q`."""
        self.program.python(name, "add", expression, _LEVEL, watch="state")


# Writes the requirements, and returns the expressions that are compared with their gradients.
Invariants = Callable[[Algebra], tuple[Ref, ...]]


def _through(invariants: Invariants) -> Callable[[Program], None]:
    def write(program: Program) -> None:
        draw, arguments = program.draw, program.arguments
        if draw.choices.stressed("invalid"):
            program.invoke("y", arguments, watch="outline")
            return
        may_have_out = "out" in draw.parameters and not program.order
        if may_have_out and draw.pick("out.given", (False, True, True)):
            model = program.invoke("plain", arguments, watch="outline")
            factors = program.like("out", model, ("normal",), written=True)
            again = {**varied(arguments, "_again", np.array), "out": factors}
            program.invoke("y", again, watch="outline")
        else:
            factors = program.invoke("y", arguments, watch="outline")
        algebra = Algebra(program, factors)
        found = invariants(algebra)
        if program.order > 1:  # a reconstruction is linear, so its second gradient is only noise
            found += tuple(algebra.apply("mul", each, each) for each in found)
        program.differentiate(program.python("invariants", "same", found, watch="result"))
        if factors.name == "out":  # what was written there is compared too, and is not unique
            for factor in algebra.unpack(draw["factor_count"]) or [factors]:
                algebra.method(factor, "zero_")

    return write


def factored(hint: Hint, invariants: Invariants, count: int, **rules: Rule) -> Hint:
    """The hint, checked by invariants. `count` is the result's length, or 0 for a lone tensor."""
    rules = {"factor_count": constant(count), **rules}
    return hint.but(program=_through(invariants)).where(**rules)


def of_attempt(algebra: Algebra) -> tuple[Ref, ...]:
    """An answer and a status. After a failure, the answer may hold anything."""
    answer, status = (algebra.method(part, "clone") for part in algebra.unpack(2))
    return (status,) if algebra.draw["fails"] else (answer, status)


def of_eigenvalues(algebra: Algebra, values: Ref | None = None) -> tuple[Ref, ...]:
    """Sums that do not depend on the order."""
    values = values or algebra.factors
    squares = algebra.apply("mul", values, values)
    powers = (values, squares, algebra.apply("mul", squares, values))
    return tuple(algebra.method(power, "sum", -1) for power in powers)


def of_eig(algebra: Algebra) -> tuple[Ref, ...]:
    values, vectors = algebra.unpack(2)
    algebra.is_complex = True
    return (*of_eigenvalues(algebra, values), algebra.composed(vectors, values, vectors))


def of_eigh(algebra: Algebra) -> tuple[Ref, ...]:
    values, vectors = algebra.unpack(2)
    algebra.require("orthonormal", algebra.gram(vectors))
    return values, algebra.composed(vectors, values, vectors)


def of_svd(algebra: Algebra) -> tuple[Ref, ...]:
    left, values, right = algebra.unpack(3)
    if not algebra.draw.get("compute_uv", True):
        return (values,)
    if algebra.draw.form.path.startswith("linalg."):
        right = algebra.adjoint(right)
    algebra.require("orthonormal_left", algebra.gram(left))
    algebra.require("orthonormal_right", algebra.gram(right))
    left, right = algebra.leading_columns(left), algebra.leading_columns(right)
    return values, algebra.composed(left, values, right)


def _of_orthogonal_and_triangular(algebra: Algebra, q: Ref, r: Ref) -> tuple[Ref, ...]:
    algebra.require("triangular", algebra.method(r, "tril", -1))
    if algebra.draw.get("mode", "") == "r":
        return (algebra.gram(r),)
    algebra.require("orthonormal", algebra.gram(q))
    return algebra.product(q, r), algebra.gram(r)


def of_qr(algebra: Algebra) -> tuple[Ref, ...]:
    return _of_orthogonal_and_triangular(algebra, *algebra.unpack(2))


def of_reflectors(algebra: Algebra) -> tuple[Ref, ...]:
    packed, tau = algebra.unpack(2)
    q = algebra.function("linalg.householder_product", algebra.leading_columns(packed), tau)
    rows = algebra.apply("getitem", packed, (..., slice(None, algebra.rank), slice(None)))
    return _of_orthogonal_and_triangular(algebra, q, algebra.method(rows, "triu"))


def of_lu(algebra: Algebra, factors: Ref | None = None) -> tuple[Ref, ...]:
    permutation, lower, upper = algebra.unpack(3, factors)
    algebra.require("permutation", algebra.gram(permutation))
    algebra.require("unit_lower", algebra.method(lower, "triu"))
    algebra.require("upper", algebra.method(upper, "tril", -1))
    return (algebra.product(permutation, algebra.product(lower, upper)),)


def _status(algebra: Algebra) -> list[Ref]:
    return algebra.unpack(algebra.draw["factor_count"])[2:]


def of_packed_lu(algebra: Algebra) -> tuple[Ref, ...]:
    unpacked = algebra.function("lu_unpack", *algebra.unpack(2))
    return (*of_lu(algebra, unpacked), *_status(algebra))


def of_ldl(algebra: Algebra) -> tuple[Ref, ...]:
    """The factors must solve a system as the matrix would."""
    draw = algebra.draw
    sides = draw.tensor("sides", (*draw["input_shape"][:-1], 2), requires_grad=False)
    [given] = algebra.program.operands({"sides": sides}).values()
    call = Call(
        "solution",
        "function",
        "linalg.ldl_solve",
        (*algebra.unpack(2), given),
        (("hermitian", draw["hermitian"]),),
    )
    return algebra.program.add(call), *_status(algebra)
