"""Real games, whatever file they come in: one model, the plain form on paper, and a season's folder."""
