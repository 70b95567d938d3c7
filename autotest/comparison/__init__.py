"""Decides whether two observations of a case agree. docs/comparison.md states the rules."""
