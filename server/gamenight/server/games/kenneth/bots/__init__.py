"""Bots for cue-card rounds: what they know, what they deduce from it, and how they play."""
