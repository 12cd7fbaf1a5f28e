"""Euchre Game Notation: games and matches, as JSON or in binary."""
