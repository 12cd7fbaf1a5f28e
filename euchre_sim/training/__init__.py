"""Training a player by self-play. Only `fitting` needs the `train` extra."""
