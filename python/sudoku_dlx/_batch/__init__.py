"""Work on many puzzles at once, and its results as columns."""
