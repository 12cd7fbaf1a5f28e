"""Rules in words: the `bids` and `leads` of a strategy file."""
