"""Strategies that users write in Python: a file, or a function or object from a notebook."""

from euchre_sim.players.user_code.loading import from_file, from_object

__all__ = ["from_file", "from_object"]
