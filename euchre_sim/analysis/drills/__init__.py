"""Drills: questions worth asking, and the progress that their answers show."""
