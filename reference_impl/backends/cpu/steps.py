"""A program as compiled code reads it, and the record of one call of it.

A program is a list of integers: a header, and then its steps. A step is one launch of a kernel: a
header, the kernel's arguments as fields, and pairs of a field and the slot to add to it.

A record is a program's address, and then the slots: the addresses of this call's arrays, followed
by the bits of its floats.
"""

ARRAYS, SLOTS, LENGTH, THREADS, PROGRAM_HEADER = range(5)

ENTRY, TASKS, IN_ORDER, FIELDS, PATCHES, CHECKS_SLOT, CHECKS_OFFSET, CHECKS, STEP_HEADER = range(9)

RECORD_SIZE = 32
