"""Runs tiers, shrinks failures and gives marks. It knows no problem."""
