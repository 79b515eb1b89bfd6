"""The levers and the dice, drawn."""

from collections.abc import Collection

from gamenight.clients.terminal.drawing import (
    ACCENT,
    GOOD,
    QUIET,
    STRONG,
    WARM,
    Block,
    beside,
    clickable,
    text,
    width_of,
)

LEVER_KEYS = dict(enumerate("1234567890ab", start=1))

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_UNROLLED = ("     ", "  ?  ", "     ")


def draw_levers(
    count: int,
    standing: Collection[int],
    picked: Collection[int],
    usable: Collection[int],
    width: int,
) -> Block:
    """Open levers stand, picked ones lean, closed ones lie flat. A usable one shows its key."""
    thickness = min(max((width + 1) // count - 1, 2), 5)
    levers = []
    for number in range(1, count + 1):
        key = LEVER_KEYS[number]
        face = text(f"{number:^{thickness}}", "bold reverse")
        top, body = text("▄" * thickness), text("█" * thickness, "on ansi_yellow")
        air = text(" " * thickness)
        if number in picked:
            shape, style = [air, air, top, face], GOOD
        elif number in standing:
            shape, style = [top, face, body, body], WARM
        else:
            shape, style = [air, air, air, top], f"{QUIET} {WARM}"
        label = text(f"{key:^{thickness}}", ACCENT) if number in usable else air
        lever = [*(line.stylize(style) for line in shape), label]
        levers.append([clickable(line, key) for line in lever] if number in usable else lever)
    *standing_rows, labels = beside(*levers, gap=1)
    return [*standing_rows, text("─" * width_of([labels]), QUIET), labels]


def draw_dice(dice: tuple[int, ...]) -> Block:
    """The dice as they fell, or two that wait to be rolled."""
    faces = [_PIPS[die] for die in dice] or [_UNROLLED, _UNROLLED]
    style = STRONG if dice else QUIET
    drawn = [["╭───────╮", *(f"│ {pips} │" for pips in face), "╰───────╯"] for face in faces]
    return beside(*([text(line, style) for line in die] for die in drawn))
