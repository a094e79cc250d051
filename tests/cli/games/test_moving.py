"""A character goes to another campaign as a TOML sheet."""

import random
import shlex
import tomllib
from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from plotledger.ledger import Ledger
from plotledger.ledger import commands as shared
from plotledger.ledger.games.plot import commands as plot
from tests.ledger.games.plot.campaigns import character
from tests.running import GM, quick_for

NAMES = [
    *('Say "hi"', "O'Neil", "C:\\new\\", "a.b.c", "[x]", "# 1 = 2", "Zoë", "火", "🔥 ½", "'''"),
    *("name", "Net-Worth", "true", "007", "Rm30", "a, b; c", "é" * 100, "\u200dz", "--suit"),
]


def moved(old, new, name, options=""):
    """Returns what the new campaign says."""
    text = old(f"sheet --toml {options} -- {shlex.quote(name)}")
    Path("sheet.toml").write_text(text, "utf-8")
    return new("character add --sheet sheet.toml")


def random_move(rng, who, sheet):
    name, rank = rng.choice(NAMES), rng.choice([0, 15, 25, 999, 3000, rng.randrange(99)])
    trait = rng.choice([*sheet.traits][6:])
    return rng.choice(
        [
            *[plot.stunt(who, name, trait, rng.choice([1, 100, 100]))] * 5,
            plot.roll(who, rng.randint(1, 100)),
            plot.advance(who, trait),
            plot.hinder(who, trait),
            plot.story(who, "power", name, rank, suit=rng.random() < 0.5),
            plot.story(who, "trait", trait, suit=rng.random() < 0.5),
            plot.story(who, "trait", trait, lost=True),
            plot.story(who, rng.choice(["talent", "contact"]), name),
            plot.story(who, "ally", name, rank),
            shared.grant(who, rng.randint(-50, 50)),
        ]
    )


@pytest.mark.parametrize("seed", quick_for([0, 1], range(6)))
def test_a_character_arrives_whole_or_the_sheet_says_what_is_lost(scenario, blank, seed):
    rng = random.Random(seed)
    *names, player, power = rng.sample(NAMES, 4)
    game = scenario(rules={"stunt.mastered_after": rng.choice([1, 2])})
    for name in names:
        origin = rng.choice(["innate", "learned", "tech"])
        fields = {"balance": 900, "powers": {power: 30}, "power_origin": origin}
        game.given(character(name, player=player, **fields))
    for _ in range(120):
        who = rng.randrange(2)
        move = random_move(rng, names[who], game.view().campaign.sheets[who + 2])
        game.when(move, reason="Story", new=True)
    old, new, was = GM("0.ledger"), blank.start(), game.view().campaign
    assert was.stunts[2] or was.stunts[3]
    for who, name in enumerate(names, 2):
        moved(old, new, name)
        notes = Path("sheet.toml").read_text("utf-8").partition("\nname = ")[0]
        with Ledger(new.location) as ledger:
            now = ledger.read(as_of=date(2026, 1, 1)).campaign
        before, after = was.sheets[who], now.sheets[who]
        assert (now.characters[who].name, now.accounts[who]) == (name, was.accounts[who])
        for field in {*before.__struct_fields__} - {"suit", "hindrances"}:
            assert getattr(after, field) == getattr(before, field)
        assert all(f"{each} is hindered" in notes for each in before.hindrances)
        for each in before.suit ^ after.suit:
            assert f"{each} is {'part' if each in before.suit else 'no part'} of" in notes
        for each, stunt in was.stunts[who].items():
            if f"the stunt {each} was" not in notes:
                rank = before.traits[each] if stunt.mastered else stunt.rank
                assert now.stunts[who].pop(each) == replace(stunt, rank=rank)
        assert now.stunts[who] == {}
    assert new.dice() == old.dice()
    assert new("verify").startswith("OK")


@pytest.fixture
def two(gm):
    """Ana's two characters have rolled 10 and 20 in January, and 30 in February."""
    gm.script("character add A --player Ana\ncharacter add B --player Ana")
    gm.script("roll A 10\nroll B 20\nroll A 30 --on 2026-02-10", "--on 2026-01-10")
    return gm


@pytest.mark.parametrize("dates", [("01", "02"), ("02", "01"), ("02", "02")])
def test_a_players_rolls_count_once_whenever_each_sheet_was_printed(two, dates):
    new = GM("new.ledger").start()
    moved(two, new, "A", f"--as-of 2026-{dates[0]}")
    assert "came with A and count once" in moved(two, new, "B", f"--as-of 2026-{dates[1]}")
    assert new.dice() == {"Ana": (3, 60)}
    new("character add --sheet sheet.toml --replaces 3 --reason Again")
    assert new.dice() == {"Ana": (3, 60)}


def test_rolls_from_elsewhere_add_up_and_the_receipt_says_so(two):
    new = GM("new.ledger").start()
    new("character add C --player ana --prior-rolls 1:5")
    assert "add to those of Ana's that came with C" in moved(two, new, "B")
    assert new.dice() == {"ana": (4, 65)}


def test_what_stays_behind_is_in_the_file_and_on_the_terminal(gm):
    gm("character add A --player P --balance 9 --power Cold=10")
    lines = "session add A\nbuy A advance Cold\nhinder A Cold --columns 2\ncharacter retire A"
    gm.script(lines, "--on 2026-01-10")
    result = gm.run("sheet A --toml --as-of 2026-01")
    assert result.stderr.splitlines() == [
        "Not on this sheet: Cold is hindered by 2 columns.",
        "Not on this sheet: A is retired.",
        "Not on this sheet: 2026-01 is not closed, so its Plot is not in the balance.",
        "Not on this sheet: Cold advanced in 2026-01, which counts toward its limit.",
    ]
    assert all(f"# {line}\n" in result.stdout for line in result.stderr.splitlines())
    assert tomllib.loads(gm("sheet A --toml --as-of 2026-01-09"))["powers"] == {"Cold": 10}


def test_a_stunt_whose_source_is_lost_survives_a_correction(gm):
    stunt = "power = 'Cold'\npower_lost = true\nattempts = 5\nsuccesses = 5\nrank = 20"
    Path("a.toml").write_text(f"name = 'A'\nplayer = 'P'\n[stunts.Slide]\n{stunt}")
    gm("character add --sheet a.toml")
    gm("character add --balance 3 --replaces 2 --reason Slip")
    assert gm.json("sheet A")["traits"]["Slide"] == 20


@pytest.mark.parametrize("game", ["astrocross", "excelsior", "plops"])
def test_the_other_games_have_no_such_sheet(blank, game):
    assert "cannot add a character from a TOML sheet" in blank.sample(game).refused(
        "sheet A --toml"
    )


def test_it_is_no_json(two):
    assert "--toml does not go with" in two.refused("sheet A --toml --json")


def test_a_renamed_player_brings_her_dice_and_is_known_by_her_new_name(sample):
    rolls = sample.dice()["Ana"]
    sample("player rename Ana Anna")
    sample("character add Comet --player Anna --on 2026-03-01")
    new = GM("new.ledger").start()
    moved(sample, new, "Nova")
    new("player rename Anna Annie")
    sample("player rename Anna Annie")
    moved(sample, new, "Comet")
    assert new.dice() == {"Annie": rolls}
    assert "Nova had quotable commentary" in sample("award Annie commentary --on 2026-03-30")
