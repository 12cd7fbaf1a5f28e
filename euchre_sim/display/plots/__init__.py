"""Pictures of results, as matplotlib figures in one style."""
