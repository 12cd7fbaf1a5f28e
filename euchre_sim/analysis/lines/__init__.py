"""Searching for rules in words that gain: a strategy's leaks, and the best short list."""
