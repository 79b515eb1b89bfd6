"""Chat and the rest of the table's talk, line by line."""

from dataclasses import replace

from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Order, Verb, Verbs, pick_one, telling
from gamenight.clients.talk import in_words
from gamenight.schemas.protocol import View
from gamenight.schemas.room import ChatSaid, Say, SetChat

LATEST_LINES = 8


def latest_talk(scene: Scene) -> list[str]:
    talk, words = scene.view.talk, scene.words
    earlier = len(talk) - LATEST_LINES
    more = [words("plain.talk.earlier", count=earlier)] if earlier > 0 else []
    return [*more, *(in_words(line, words) for line in talk[-LATEST_LINES:])]


def how_to_answer(scene: Scene, before: View) -> list[str]:
    """Said after the room's first line of chat, since the prompt never mentions it."""
    view = scene.view
    heard = any(isinstance(each, ChatSaid) and each.player != view.you for each in view.notices)
    is_first = all(line.kind != "chat" for line in before.talk)
    return [scene.words("plain.talk.how")] if heard and is_first and Say() in view.controls else []


def adapt_talk(verbs: Verbs, scene: Scene) -> None:
    view, words = scene.view, scene.words
    verbs.pop("set-chat", None)
    for switch in (control for control in view.controls if isinstance(control, SetChat)):
        verbs["chat"] = _switching(switch, scene)
    if view.room.chat_off and view.you:
        # The server then says why, and the line is handed back like any that it refuses.
        verbs["say"] = Verb(lambda text: Order(Say(text)), "say", words("error.chat-off"))
    if "say" in verbs:
        verbs["say"] = replace(verbs["say"], usage=f"say {words('plain.blank.text')}")
    verbs["talk"] = telling(
        "talk",
        words,
        lambda: [in_words(line, words) for line in view.talk] or [words("client.no-talk")],
    )


def _switching(switch: SetChat, scene: Scene) -> Verb:
    position = "on" if switch.on else "off"
    usage = f"chat {position}"

    def run(typed: str) -> Order:
        return Order(pick_one(typed or "?", [(position, switch)], lambda _: usage, scene.words))

    return Verb(run, usage, scene.words.command(switch))
