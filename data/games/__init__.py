"""The events of each game."""
