"""Rules in words as a card to carry, in plain English or Spanish."""
