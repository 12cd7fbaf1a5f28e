"""Exact play with all the cards face up."""
