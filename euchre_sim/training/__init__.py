"""Training a player by self-play. Only `fitting` and `losses` need the `train` extra."""
