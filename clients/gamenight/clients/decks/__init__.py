"""Putting a Kenneth deck together, as both the full-screen and the plain client do it."""
