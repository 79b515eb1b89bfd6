"""Shut the Box in the terminal."""

from gamenight.clients.terminal.games.shut_the_box.view import BoxView as View

__all__ = ["View"]
