"""Claims, names and sitting out: what is said about them, and what can be typed."""

from collections.abc import Mapping
from dataclasses import replace

from gamenight.clients.claims import answers_to, put_to_viewer
from gamenight.clients.plain.offers import order_for
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Order, Verb, Verbs, pick_one
from gamenight.clients.room_words import control_label
from gamenight.schemas.base import Command
from gamenight.schemas.protocol import View
from gamenight.schemas.room import ApproveClaim, ClaimView, RefuseClaim, SitOut


def open_claims(scene: Scene, before: View | None = None) -> list[str]:
    """Each claim with how to answer it, unless it stood the same way `before`."""
    view, words = scene.view, scene.words
    known = [_standing(claim, before) for claim in before.room.claims] if before else []
    lines = []
    for claim in view.room.claims:
        if _standing(claim, view) not in known:
            lines.append(put_to_viewer(claim, view, scene.session, words))
            if answers := answers_to(claim, view):
                lines.append(words("plain.claim.answer", approve=len(answers) > 1))
    return lines


def adapt_people(verbs: Verbs, scene: Scene) -> None:
    """Claims are answered by name and not by number, and sitting out is one's own by default."""
    view, words = scene.view, scene.words
    for word, kind in [("approve", ApproveClaim), ("refuse", RefuseClaim)]:
        if verbs.pop(f"{word}-claim", None):
            answers = {claim.name: kind(claim.number) for claim in view.room.claims}
            verbs[word] = _by_name(word, answers, scene)
    verbs.pop("sit-out", None)
    for word, out in [("sit-out", True), ("sit-in", False)]:
        seats = {"" if s.id == view.you else s.name: SitOut(s.id, out) for s in view.room.seats}
        if any(command in view.controls for command in seats.values()):
            verbs[word] = _by_name(word, seats, scene)
    if "rename" in verbs:
        verbs["rename"] = replace(verbs["rename"], usage=f"rename {words('plain.blank.name')}")


def _standing(claim: ClaimView, view: View) -> object:
    return claim.number, claim.stage == "countdown", answers_to(claim, view)


def _by_name(word: str, commands: Mapping[str, Command], scene: Scene) -> Verb:
    """A verb for those of the commands that are on offer. With only one, it needs no name."""
    view, words = scene.view, scene.words
    offered = {command: name for name, command in commands.items() if command in view.controls}

    def typed_as(command: Command) -> str:
        return f"{word} {words.show(offered[command])}".strip()

    def run(typed: str) -> Order:
        spelled = [(name, command) for command, name in offered.items()]
        return order_for(pick_one(typed, spelled, typed_as, words), scene)

    about = "; ".join(dict.fromkeys(control_label(view, command, words) for command in offered))
    return Verb(run, "; ".join(map(typed_as, offered)), about)
