"""Several strategies, settings or rules, tried on the same deals."""
