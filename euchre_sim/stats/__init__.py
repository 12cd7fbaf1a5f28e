"""Sums that merge, and the estimates and intervals that follow from them."""
