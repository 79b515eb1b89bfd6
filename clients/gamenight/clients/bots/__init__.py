"""Players that speak the public protocol, for demonstrations, load and fault runs.

outcome = await play_rounds(Plan([url], "shut-the-box", players=3, rounds=5), Hooks())
"""

from gamenight.clients.bots.crew import play_rounds
from gamenight.clients.bots.plan import Hooks, Outcome, Plan

__all__ = ["Hooks", "Outcome", "Plan", "play_rounds"]
