"""Euchre Game Notation, the JSON format in which players record real games."""
