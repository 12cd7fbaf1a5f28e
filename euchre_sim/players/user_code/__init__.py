"""Strategies that users write in Python: a file, or a function or object from a notebook."""
