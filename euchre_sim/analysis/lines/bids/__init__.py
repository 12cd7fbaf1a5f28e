"""Searching for lines of bids."""
