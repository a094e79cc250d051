"""The folds of each game."""
