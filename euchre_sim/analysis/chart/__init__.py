"""The crib sheet: the weakest hands worth bidding."""
