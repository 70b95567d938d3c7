"""The ops, one family to a file. docs/reference-impl.md says how to add one."""
