"""Workloads, timing and statistics."""
