"""The `expert`: two small networks, one for cards and one for bids, run in NumPy."""
