"""Posting closes, corrections, rulings and open ballots to a Discord channel."""
