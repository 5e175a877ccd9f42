"""Turning the forms of an exact-cover problem into the numbers that the core searches."""
