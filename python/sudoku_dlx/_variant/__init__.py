"""Sudoku with more rules: checking what describes one, and shaping its picture."""
