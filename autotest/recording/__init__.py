"""Tests that users write: the body runs on torch, and its calls are recorded as a case."""
