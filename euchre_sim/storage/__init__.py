"""The saved folder: its settings, the blocks that are done, its hands and its result."""
