"""What runs inside a worker process, and the messages that it exchanges.

A target's environment may hold neither flowcheck nor torch. So this package needs only the
standard library and NumPy, runs on Python 3.10, and imports itself relatively.
"""
