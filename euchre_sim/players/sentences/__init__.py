"""Lines as the sentences that players say: written in English or Spanish, and read in English."""
