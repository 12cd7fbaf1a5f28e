"""Finding rules in words that gain: where a strategy leaks, and the best short list."""
