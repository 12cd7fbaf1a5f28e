"""The game at the terminal. It steps the engine's batch of one, and has no rules of its own."""
