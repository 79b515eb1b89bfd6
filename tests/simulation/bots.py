"""Bots for Kenneth that do anything they are offered, so that several wait beside the clock."""

from dataclasses import replace

from gamenight.server.core.game import Plan


def with_bots(games, on_view):
    """The games, with bots in each. `on_view` is shown whatever a Kenneth bot is shown."""

    def bot(view, random):
        on_view(view)
        if not view.round.actions:
            return None
        command = random.choice(view.round.actions)
        return Plan(command, random.randint(600, 9000 if command.any_time else 1500))

    kenneth = replace(games["kenneth"], bot=bot, deals_in_bots=lambda state: True)
    return {**games, "kenneth": kenneth}
