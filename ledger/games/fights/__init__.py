"""Foes, conditions and the order of play, which the three smaller games share."""
