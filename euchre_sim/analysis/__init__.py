"""From hands played to answers, each with its interval."""
