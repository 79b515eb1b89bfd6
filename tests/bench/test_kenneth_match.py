import json

from click.testing import CliRunner

from bench.kenneth_match import FIGURES, STRANGERS_TABLE, main
from gamenight.server.games.kenneth.bots.knowledge import KNOWLEDGE, read_knowledge


def test_a_short_match_gives_every_figure_and_the_same_ones_again():
    first, again = (CliRunner().invoke(main, ["--json", "--rounds", "12"]).stdout for _ in range(2))
    figures = json.loads(first)
    assert (first, figures.keys()) == (again, FIGURES.keys())
    assert 0 < figures["kenneth_wins"] < 1 < figures["questions"]


def test_the_stranger_sees_many_places_otherwise_than_the_bots():
    stranger = read_knowledge(STRANGERS_TABLE.read_text("utf-8"))
    pairs = [(odds, KNOWLEDGE[q][place]) for q in stranger for place, odds in stranger[q].items()]
    differing = sum(own.index(max(own)) != bots.index(max(bots)) for own, bots in pairs)
    assert differing > len(pairs) / 10
