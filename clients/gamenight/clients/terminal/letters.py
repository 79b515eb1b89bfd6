"""The keys of a room's page. A round can end under a finger, so no key has two meanings."""

from enum import StrEnum, unique


@unique
class Letter(StrEnum):
    # At any time.
    TALK = "w"
    TOTALS = "t"
    MENU = "m"
    RULES = "?"
    QUIT = "q"
    TAKE_OVER = "!"
    WITHOUT_THE_AWAY = ">"
    # Between rounds.
    START = "s"
    CHANGE_GAME = "j"
    ADD_BOT = "+"
    SOLO = "v"
    ADVICE = "u"
    MORE_ADVICE = "="
    SETTINGS = "o"
    DECK = "d"
    REVIEW = "e"
    REPLAYS = "r"
    INVITE = "i"
    # In a round of Kenneth. Shut the Box has only its levers, the last of which are a and b.
    ASK_OR_ANSWER = "a"
    ACCUSE = "x"
    YES = "y"
    NO = "n"
    PASS = "z"
    GUESS = "g"
    CARD = "c"
    LOCATIONS = "l"
    SUSPECTS = "f"
    IDEA = "h"
    SKIP_TURN = "k"
    PAUSE = "p"
