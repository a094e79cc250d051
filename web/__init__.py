"""The pages for the players. No rules, and no sentence that the terminal would also need."""
