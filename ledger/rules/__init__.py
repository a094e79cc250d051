"""What a game is to the core, and the rules that hold in every game."""
