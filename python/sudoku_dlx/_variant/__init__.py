"""Sudoku with more rules: checking what describes one, and drawing it."""
