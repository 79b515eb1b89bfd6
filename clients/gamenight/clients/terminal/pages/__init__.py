"""The pages that are the same whatever the game."""
