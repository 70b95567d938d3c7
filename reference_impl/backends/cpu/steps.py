"""Programs, records and chains, as compiled code reads them.

A program is a list of integers: a header, and then its steps. A step is one launch of a kernel: a
header, the kernel's arguments as fields, and patches that add a slot to a field.

A record is one call of a program: its address, and then the slots, which are the addresses of this
call's arrays followed by the bits of its floats.

Note [Chains]
A step streams some arrays if each task uses only its own stretch of them. Consecutive steps whose
stretches agree need not wait for each other. A thread does one task of each in turn, and finds what
the last one wrote in its cache. That fuses, say, batch norm, a residual sum and a ReLU.
A chain is a count, and then links: a step's address, and its patched fields.
"""

from __future__ import annotations

from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import TABLE_SIZE, Ints, address_of, as_floats, ints_at

ARRAYS, SLOTS, LENGTH, THREADS, PROGRAM_HEADER = range(5)

ENTRY, TASKS, IN_ORDER, STRETCH, FIELDS, PATCHES, CHECKS_SLOT, CHECKS_OFFSET, CHECKS = range(9)
_STEP_HEADER = 9

_FIELD, _SLOT, _BYTES, _IS_STREAMED, _PATCH_SIZE = range(5)

RECORD_SIZE = 32
_MOST_LINKS = 4
LINK_SIZE = TABLE_SIZE // _MOST_LINKS - 1


@jitable
def _patch(step: Ints, index: int) -> Ints:
    return step + (_STEP_HEADER + step[FIELDS] + index * _PATCH_SIZE)


@jitable
def step_size(step: Ints) -> int:
    return _STEP_HEADER + step[FIELDS] + step[PATCHES] * _PATCH_SIZE


@jitable
def is_due(step: Ints, slots: Ints) -> bool:
    checks = as_floats(ints_at(slots[step[CHECKS_SLOT]] + step[CHECKS_OFFSET]))
    failed = 0
    for index in range(step[CHECKS]):
        failed += checks[index] != 0
    return failed > 0 or step[CHECKS] == 0


@jitable
def link_of(chain: Ints, index: int) -> Ints:
    return chain + (1 + index * LINK_SIZE)


@jitable
def add_link(chain: Ints, step: Ints, slots: Ints) -> None:
    link = link_of(chain, chain[0])
    chain[0] += 1
    link[0] = address_of(as_floats(step))
    for field in range(step[FIELDS]):
        link[1 + field] = step[_STEP_HEADER + field]
    for index in range(step[PATCHES]):
        patch = _patch(step, index)
        link[1 + patch[_FIELD]] += slots[patch[_SLOT]]


@jitable
def may_join(chain: Ints, step: Ints, slots: Ints) -> bool:
    """Whether all memory that the step shares with the chain is streamed alike by both."""
    fits = step[STRETCH] > 0 and not step[CHECKS] and chain[0] < _MOST_LINKS
    for position in range(chain[0] if fits else 0):
        link = link_of(chain, position)
        other = ints_at(link[0])
        fits &= other[STRETCH] == step[STRETCH] and other[TASKS] == step[TASKS]
        for pair in range(step[PATCHES] * other[PATCHES]):
            ours, theirs = _patch(step, pair % step[PATCHES]), _patch(other, pair // step[PATCHES])
            start = step[_STEP_HEADER + ours[_FIELD]] + slots[ours[_SLOT]]
            distance = link[1 + theirs[_FIELD]] - start
            is_apart = not -theirs[_BYTES] < distance < ours[_BYTES]
            fits &= is_apart or (distance == 0 and ours[_IS_STREAMED] + theirs[_IS_STREAMED] == 2)
    return fits
