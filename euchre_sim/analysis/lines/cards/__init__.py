"""The search for lines of card play: discards and plays."""
