"""Generates calls from torch's signatures, and compares a target's answers with torch's."""
