"""Tonight, line by line: its table, its close, and the host's verbs for it."""

from functools import partial

from gamenight.clients.evening_words import goal_count, headline, occasion, progress
from gamenight.clients.plain.history import table
from gamenight.clients.plain.offers import bare_verb
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Mistyped, Order, Outcome, Verb, Verbs
from gamenight.clients.problems import Problem
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.evening import MAX_GOAL, Goal
from gamenight.schemas.protocol import View
from gamenight.schemas.room import Configure, EndEvening, SetGoal, SetTitle

_GOAL_USAGE = "goal 3 wins; goal 5 rounds; goal none"


def tonight(scene: Scene) -> list[str]:
    """The table so far, or the final one. Empty with neither an evening nor a goal."""
    room, words = scene.view.room, scene.words
    evening = room.evening
    if evening and evening.over:
        when = f"{occasion(evening, room.title, words)}: {progress(room, words)[-1]}."
        return [headline(evening, words), when, *table(evening, words)]
    if not (standing := progress(room, words)):
        return []
    heading = f"{words('evening.tonight')}: {'. '.join(standing)}."
    return [heading, *table(evening, words)] if evening else [heading]


def tonight_if_changed(scene: Scene, before: View) -> list[str]:
    """After a round that counts, and when the evening ends."""
    now, then = (
        evening and (evening.number, evening.rounds, evening.over)
        for evening in (scene.view.room.evening, before.room.evening)
    )
    return tonight(scene) if now and now != then else []


def adapt_evening(verbs: Verbs, scene: Scene) -> None:
    words, controls = scene.words, scene.view.controls
    verbs["tonight"] = Verb(partial(_tonight, scene), "tonight", words("plain.about.tonight"))
    if verbs.pop("set-title", None):
        usage = f"title {words('plain.blank.text')}; title none"
        verbs["title"] = Verb(partial(_title, scene), usage, words("command.set-title"))
    if EndEvening() in controls:
        verbs["end-evening"] = bare_verb("end-evening", EndEvening(), scene)
    if verbs.pop("set-goal", None):
        verbs["goal"] = Verb(partial(_goal, scene), _GOAL_USAGE, words("command.set-goal"))
        verbs.setdefault("end-evening", _refusing(Refusal(ErrorCode.NO_EVENING)))
    elif any(isinstance(control, Configure) for control in controls):
        # A host who may change the settings may set a goal, on any server that has evenings.
        too_old = _refusing(Refusal(Problem.OLDER_SERVER, url=scene.api.url))
        verbs |= dict.fromkeys(("title", "goal", "end-evening"), too_old)


def _refusing(refusal: Refusal) -> Verb:
    """A verb that is left out of the help, and only says why it cannot be used."""

    def run(_: str) -> Outcome:
        raise refusal

    return Verb(run, usage="", about="")


async def _tonight(scene: Scene, _: str) -> list[str]:
    if lines := tonight(scene):
        return lines
    await scene.history.standings()  # Its failure tells an older server from a quiet night.
    return [scene.words("error.no-evening")]


def _title(scene: Scene, typed: str) -> Order:
    if not typed:
        raise Mistyped(scene.words("plain.title.how"))
    return Order(SetTitle("" if typed.lower() == "none" else typed))


def _goal(scene: Scene, typed: str) -> Order:
    match typed.lower().split():
        case ["none"]:
            return Order(SetGoal(None))
        case [number, "win" | "wins" | "round" | "rounds" as unit] if count := goal_count(number):
            return Order(SetGoal(Goal("wins" if unit.startswith("win") else "rounds", count)))
        case _:
            raise Mistyped(scene.words("plain.goal.how", most=MAX_GOAL))
