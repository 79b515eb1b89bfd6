"""Chat, typed questions, and how much of both stays in view."""

from gamenight.schemas.kenneth import Answer, Ask, Exchange
from gamenight.schemas.room import (
    AddBot,
    CallOff,
    ChatChanged,
    ChatSaid,
    ChooseGame,
    Hide,
    Leave,
    PlayerHidden,
    Rename,
    Say,
    SetChat,
    Start,
)
from gamenight.schemas.talk import MOST_LINES, TalkLine
from gamenight.server.core import talk
from gamenight.server.core.change import Extent
from tests.support.table import ANN, BOB, BOX, CAT, DAN, EVE, KENNETH, NOW, Table, refusal_of


def typed_round():
    table = Table(KENNETH, questions="typed")
    table.act(CAT, Say(" Ready "))
    table.act(ANN, Start())
    table.act(ANN, Ask(BOB, "Cold?"))
    table.act(BOB, Answer("Very"))
    table.act(BOB, Say("Brr"))
    return table


def test_chat_and_typed_questions_are_one_conversation_of_which_a_replay_has_the_rounds_part():
    table = typed_round()
    assert (table.notices, table.change.extent) == ((ChatSaid(BOB, "Bob", "Brr"),), Extent.NOTICES)
    table.act(ANN, CallOff())
    table.act(DAN, Say("Again"))
    assert table.room.talk == (
        TalkLine(6, NOW, CAT, "Cat", "Ready"),
        TalkLine(8, NOW, ANN, "Ann", "Cold?", "question", BOB, round=1),
        TalkLine(9, NOW, BOB, "Bob", "Very", "answer", round=1),
        TalkLine(10, NOW, BOB, "Bob", "Brr", round=1),
        TalkLine(12, NOW, DAN, "Dan", "Again"),
    )
    assert table.replay(1).talk == table.room.talk[1:4]


def test_a_rounds_questions_leave_the_view_with_the_round():
    for command in (Start(), ChooseGame(BOX)):
        table = typed_round()
        table.act(ANN, CallOff())
        table.act(ANN, command)
        assert [line.text for line in table.room.talk] == ["Ready", "Brr"]


def test_a_player_says_six_lines_in_five_seconds_and_is_told_how_long_to_wait():
    table = typed_round()
    for _ in range(5):
        table.wait(0.5)
        table.act(BOB, Say("Brr"))
    error = refusal_of(table.decide, BOB, Say("Brr"))
    assert (error.code, error.retry_ms, error.details) == ("chat-too-fast", 2_500, {"limit": 6})
    assert table.decide(CAT, Say("Hush"))
    table.wait(2.5)
    assert table.decide(BOB, Say("Brr"))


def test_the_host_turns_chat_off():
    table = Table(BOX)
    table.act(ANN, SetChat(False))
    assert (table.notices, table.room_view.chat_off) == ((ChatChanged(False),), True)
    assert table.refusal(BOB, Say("Hi")) == "chat-off"
    assert SetChat(True) in table.controls(ANN)


def test_the_view_keeps_50_lines_of_chat_and_the_rounds_talk_within_its_bounds():
    def lines(count, text="Hi", **fields):
        return tuple(TalkLine(seq, NOW, ANN, "Ann", text, **fields) for seq in range(count))

    assert talk.in_view(lines(51), None) == lines(51)[1:]
    asked = lines(MOST_LINES + 1, kind="question", round=1)
    assert talk.in_view(asked, 1) == asked[1:]
    assert talk.in_view((*lines(50), *asked), 2) == lines(50)
    long = lines(3, "x" * (talk.MOST_CODE_POINTS // 2))
    assert talk.in_view((*lines(1, ""), *long), None) == long[1:]


def test_a_label_stands_for_a_hidden_players_name_and_words_in_the_round_and_its_replay():
    table = typed_round()
    table.act(BOB, Ask(CAT, "Warm?"))
    table.act(ANN, Hide(BOB))
    assert table.notices == (PlayerHidden("Anon 1"),)
    assert table.shown.talk == (Exchange(ANN, BOB, "Cold?", "Anon 1"), Exchange(BOB, CAT, "Anon 1"))
    assert table.view(ANN).players[1].name == "Anon 1"
    table.act(BOB, Say("Still me"))
    table.act(ANN, CallOff())
    said = [("Ann", "Cold?"), *[("Anon 1", "Anon 1")] * 4]
    for lines in (table.room.talk[1:], table.replay(1).talk):
        assert [(line.name, line.text) for line in lines] == said
    assert table.replay(1).frames[2].table.talk == (Exchange(ANN, BOB, "Cold?", "Anon 1"),)


def test_someone_who_only_spoke_and_left_can_be_hidden_even_in_a_replay_but_a_bot_cannot():
    table = Table(BOX, players=3)
    table.act(ANN, AddBot("casual"))
    table.act(ANN, Start())
    table.join("Eve")
    table.act(EVE, Say("Boo"))
    table.act(ANN, CallOff())
    table.act(EVE, Rename("Evil"))
    table.act(EVE, Leave())
    hideable = [control.player for control in table.controls(ANN) if isinstance(control, Hide)]
    assert (hideable, table.refusal(ANN, Hide(DAN))) == ([BOB, CAT, EVE], "not-offered")
    table.act(ANN, Hide(EVE))
    assert [(line.name, line.text) for line in table.replay(1).talk] == [("Anon 1", "Anon 1")]
    assert table.room.hidden_names == {EVE: "Eve"}
