"""The rules of Euchre, on batches of tables that advance in lockstep. NumPy only, no I/O."""
