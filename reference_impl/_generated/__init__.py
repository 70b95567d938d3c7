"""Forwarding code, written by `python tools/generate_forms.py`."""
