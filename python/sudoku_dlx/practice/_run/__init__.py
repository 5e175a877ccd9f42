"""Loads code and calls it, under a guard. It knows no problem."""
