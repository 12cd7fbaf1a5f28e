"""The study in results/. Every number and verdict on its pages is computed here."""
