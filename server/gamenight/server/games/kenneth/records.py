"""What Kenneth adds to a room's history: who won, each player's figures, and awards."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gamenight.schemas.base import Notice, PlayerId, Setup, Table
from gamenight.schemas.history import Stat
from gamenight.schemas.kenneth import KennethOver, VoteOpened
from gamenight.server.core.game import Counts, Merit, Work


def winners(table: Table) -> tuple[PlayerId, ...] | None:
    """Those who scored."""
    assert isinstance(table, KennethOver)
    if table.outcome == "called-off":
        return None
    return tuple(player for player, points in table.points.items() if points)


def count(setup: Setup, table: Table, notices: Sequence[Notice]) -> Work[Mapping[PlayerId, Counts]]:
    yield
    assert isinstance(table, KennethOver)
    kenneths = table.kenneths or (table.kenneth,)
    counts: dict[PlayerId, Counter[str]] = {}
    for player, points in table.points.items():
        side = "as" if player in kenneths else "against"
        figures = {f"{side} rounds": 1, f"{side} wins": int(points > 0), f"{side} points": points}
        counts[player] = Counter(figures)
    for notice in notices:
        if isinstance(notice, VoteOpened) and notice.accuser not in kenneths:
            counts[notice.accuser]["right" if notice.suspect in kenneths else "wrong"] += 1
    return counts


def stats(counts: Counts) -> Iterator[Stat]:
    for side in ("as", "against"):
        if rounds := int(counts[f"{side} rounds"]):
            yield Stat(f"kenneth.{side}", counts[f"{side} wins"], of=rounds)


def merits(counts: Counts) -> Iterator[Merit]:
    if wins := counts["as wins"]:
        rounds = int(counts["as rounds"])
        yield Merit("kenneth.best-bluff", (wins, counts["as points"], -rounds), wins, of=rounds)
    right, wrong = counts["right"], counts["wrong"]
    if right and right >= wrong:
        yield Merit("kenneth.sharpest", (right - wrong, right), right, of=int(right + wrong))
