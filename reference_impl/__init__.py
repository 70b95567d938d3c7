"""A torch-compatible library."""
