"""The bidding chart: the weakest hands worth bidding."""
