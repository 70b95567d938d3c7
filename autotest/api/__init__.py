"""Compares a library's names and signatures with torch's, without calling anything."""
