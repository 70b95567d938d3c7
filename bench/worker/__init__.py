"""What runs inside a benchmark's worker process.

A target's environment may hold neither flowcheck nor torch. This package runs on Python 3.10, and
imports only the standard library, NumPy and `autotest.worker`.
"""
