"""The ops, one family to a file. docs/reference-impl/internals.md says how to add one."""
