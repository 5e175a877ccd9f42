"""Chooses the boards, and works out what the results of a run mean."""
