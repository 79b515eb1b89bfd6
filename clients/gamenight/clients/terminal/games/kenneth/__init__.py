"""Kenneth in the terminal."""

from gamenight.clients.terminal.games.kenneth.view import KennethView as View

__all__ = ["View"]
