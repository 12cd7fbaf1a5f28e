"""The learned players, `expert` and `master`: small networks, run in NumPy."""
