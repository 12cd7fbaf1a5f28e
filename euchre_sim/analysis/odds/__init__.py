"""The chance of winning a game from any score."""
