"""Fitting a point count: what each bid is worth in each situation, and the settings that collect the most."""
