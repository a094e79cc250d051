"""The folds of the Plot game."""
