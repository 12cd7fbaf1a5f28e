"""Lines as the sentences that players say: written in English or Spanish, and read in English."""

from pathlib import Path

PHRASES = Path(__file__).parent  # the folder of their catalogues
