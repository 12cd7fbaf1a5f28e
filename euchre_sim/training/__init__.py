"""Training the expert by self-play. Only `fitting` needs the `train` extra."""
