"""Reviewing recorded games: scores and faults, the cost of each decision, and luck."""
