"""A Shut the Box bot, and a statistics script that looks at the room afterwards.

python examples/bot.py http://127.0.0.1:8080
"""

import asyncio
import sys
from statistics import mean

from gamenight.clients import connect
from gamenight.clients.links import DEFAULT_URL
from gamenight.schemas.base import Command
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import Start
from gamenight.schemas.shut_the_box import BoxSummary, Close


def highest_lever(move: Command) -> int:
    return max(move.levers) if isinstance(move, Close) else 0


async def play(url: str, rounds: int) -> str:
    """Host a room, always close the highest lever, and return the invite link."""
    async with connect(url, name="Greedy", game="shut-the-box") as seat:
        async for view in seat:
            try:
                if view.room.finished_rounds >= rounds:
                    break
                if Start() in view.controls:
                    await seat.act(Start())
                elif view.round and view.round.actions:
                    await seat.act(max(view.round.actions, key=highest_lever))
            except Refusal as refusal:
                if refusal.code != ErrorCode.STALE:  # After that, the loop has a newer view.
                    raise
        return seat.link


async def report(link: str) -> None:
    """Print each player's wins and mean score."""
    async with connect(link) as room:
        summaries = [replay.summary for replay in await room.replays()]
        turns = [turn for each in summaries if isinstance(each, BoxSummary) for turn in each.turns]
        for player in await room.standings():
            scores = [turn.score for turn in turns if turn.player == player.name]
            average = f"{mean(scores):.1f}" if scores else "none"
            print(f"{player.name}: won {player.wins} of {player.rounds}, mean score {average}")


async def main(url: str = DEFAULT_URL) -> None:
    link = await play(url, rounds=5)
    print(link)
    await report(link)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
