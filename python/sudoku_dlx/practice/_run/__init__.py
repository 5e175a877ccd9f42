"""Loads a solution and calls it, here or in a child process. It returns plain data."""
