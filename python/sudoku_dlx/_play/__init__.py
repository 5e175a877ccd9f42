"""For a person with a pencil: ratings, explanations, hints and printed sheets."""
