"""Who may do what, in every game."""

import pytest

from plotledger.ledger.rules.deciders import MOST_CHARACTERS
from tests import histories

NEEDS_TO_BE_ACTIVE = {
    "plot": ["roll Ash 5", "buy Ash advance Agility", "stunt Ash Dive --power Flight"],
    "plops": [
        "roll Ash",
        "buy Ash stat Wits",
        "buy Ash prop Hat",
        "buy Ash skill Go",
        "spend Ash 1 x",
    ],
    "excelsior": ["roll Ash --trait 'Mental Power'", "damage Ash 1", "spend Ash 1 x"],
    "astrocross": ["buy Ash advance AGI", "exhaustion Ash Fail", "spend Ash 1 x"],
}
NEEDS_TO_HAVE_JOINED = {
    "plot": ["award Ash dialog", "hinder Ash Flight", "story Ash talent Art"],
    "plops": ["story Ash Wits 1"],
    "excelsior": ["heal Ash", "story Ash Flight 1"],
    "astrocross": ["story Ash AGI 1"],
}


@pytest.mark.parametrize("game", NEEDS_TO_BE_ACTIVE)
def test_nothing_happens_before_joining_and_no_play_after_retiring(blank, game):
    gm = blank.start(game, histories.INIT.get(game, ""))
    gm(f"character add Ash --player P {histories.SHEETS[game]} --on 2026-01-10")
    gm("character retire Ash --on 2026-01-20")
    play = [*NEEDS_TO_BE_ACTIVE[game], "session add Ash"]
    upkeep = [*NEEDS_TO_HAVE_JOINED[game], "grant Ash 1", "character handover Ash --player Q"]
    for line in play + upkeep:
        assert "had not joined" in gm.refused(f"{line} --reason r --on 2026-01-09"), line
    for line in play:
        assert "is retired" in gm.refused(f"{line} --reason r --on 2026-01-21"), line
    for line in upkeep:
        assert gm.json(f"{line} --reason r --on 2026-01-21")["entries"], line


def test_a_rename_may_change_only_the_letter_case(gm):
    gm.script("character add nova --player P\ncharacter rename nova Nova")
    assert list(gm.standings()) == ["Nova"]


def test_a_player_keeps_one_spelling(gm):
    gm.script("character add A --player Ana\ncharacter add B --player ANA\nroll A 1\nroll B 2")
    assert gm.dice() == {"Ana": (2, 3)}


def test_a_campaign_has_a_limit_of_characters(gm):
    gm.script("\n".join(f"character add C{n} --player P" for n in range(MOST_CHARACTERS)))
    assert "at most 1000 characters" in gm.refused("character add D --player P")
