"""Matches on shared deals, cut into blocks for workers or a cluster."""
