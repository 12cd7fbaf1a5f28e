"""Rules in words: the `bids`, `leads`, `plays` and `discards` of a strategy file."""
