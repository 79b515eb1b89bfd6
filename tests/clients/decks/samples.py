"""Decks that are hard to write down, or to read."""

from gamenight.schemas.decks import Location

AWKWARD = (
    Location("=1+1", ("Smith, Jr.", '"Boss"', "a;=b", "-", "1/2", "'=x", 'The "Cook", retired')),
    Location("# Act 2: Cave", ("Bat; owl", "'90s DJ", "＠home")),
    Location("1999"),
    Location("Location", ("Role 1",)),
)

TWO_READINGS = "# Town\n- Forge\n- Mint\n\n# Country\n- Byre\n- Tarn\n"
"""Locations with roles under them, or groups with locations under them."""
