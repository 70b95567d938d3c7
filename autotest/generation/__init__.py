"""From a form's signature to its cases.

`cases` says what each case stresses. `draw` gets the arguments from the op's `hints`, or else
from `roles`, and `mistakes` may spoil one. `program` wraps the call in the steps that observe it.
"""
