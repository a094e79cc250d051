"""Foes, conditions and the order of play, in the three games that have them."""

from datetime import date

import pytest

from plotledger.ledger import Command, commands, refusals, reports, verify
from plotledger.ledger.commands import add_session, grant, void
from plotledger.ledger.games.astrocross import commands as astrocross
from plotledger.ledger.games.excelsior import commands as excelsior
from plotledger.ledger.games.fights import refusals as fights
from plotledger.ledger.games.fights.commands import (
    condition,
    recover,
    remove_foes,
    roll_initiative,
)
from plotledger.ledger.games.fights.reports import foes, order
from plotledger.ledger.games.fights.rules import MOST_FOES
from plotledger.ledger.games.plops import commands as plops
from plotledger.ledger.games.plops.refusals import NoRollToAnswer
from plotledger.ledger.games.plot import commands as plot

GAMES = {"plops": plops, "excelsior": excelsior, "astrocross": astrocross}
NEXT_WEEK = date(2026, 1, 17)
IMP = 5


@pytest.fixture(params=GAMES)
def game(scenario, request):
    own = GAMES[request.param]
    game = scenario(request.param).given(
        own.add_character("Ash", "P"), own.add_character("Iris", "Q"), add_session("Ash", "Iris")
    )
    game.add_foe = own.add_foe
    return game.given(own.add_foe("Imp"))


def turns(game, session=None):
    return {each.character: each.state for each in order(game.view(), session).turns}


def test_a_foe_is_in_the_order_and_not_in_the_standings(game):
    assert [*turns(game)] == ["Ash", "Iris", "Imp"]
    assert [each.name for each in reports.standings(game.view()).characters] == ["Ash", "Iris"]
    for command in grant("Imp", 1), commands.spend("imp", 1, "x"), add_session("Imp"):
        game.when(command, reason="r").then_refused(refusals.IsFoe, name="Imp")


def test_a_foe_needs_a_session_that_is_under_way_and_a_free_name(game):
    game.when(game.add_foe("IMP")).then_refused(fights.FoeNameTaken, entry=IMP)
    game.when(game.add_foe("ash")).then_refused(fights.FoeNameTaken, entry=2)
    game.when(game.add_foe("Elf"), on=date(2026, 1, 9)).then_refused(fights.NoFight)
    game.given(add_session("Ash"), on=NEXT_WEEK)
    game.when(game.add_foe("Elf", session=1), on=NEXT_WEEK).then_refused(fights.NoFight)
    late = game.when(game.add_foe("Elf", session=1), on=None).receipt.entries[0]
    assert late.on == date(2026, 1, 10)


def test_a_fight_has_a_limit_of_foes(game):
    game.given(*(game.add_foe(f"Imp {number}") for number in range(1, MOST_FOES)))
    game.when(game.add_foe("Elf")).then_refused(fights.TooManyFoes, most=100)


def test_a_name_may_be_cut_short_where_that_leaves_no_doubt(game):
    game.when(condition("im", "dazed")).then(character=IMP)
    game.when(condition("ir", "dazed")).then(character=3)
    game.when(condition("i", "dazed")).then_refused(refusals.AmbiguousName, matches=["Iris", "Imp"])
    game.when(condition("Impp", "dazed")).then_refused(refusals.UnknownName, nearest="Imp")
    game.given(add_session("Iris"), on=NEXT_WEEK)
    game.when(condition("i", "dazed"), on=NEXT_WEEK).then(character=3)


def test_a_condition_shows_until_it_is_over_and_some_put_one_last(game):
    game.given(condition("Ash", "Down"), condition("Imp", "slammed"), condition("Imp", "dazed"))
    assert list(turns(game).items())[1:] == [("Imp", ["slammed", "dazed"]), ("Ash", ["down"])]
    assert "Now: down." in str(reports.sheet(game.view(), "Ash"))
    game.given(recover("Ash"), recover("Imp", "slam"), condition("Iris", "held", out=True))
    assert list(turns(game).items()) == [
        ("Ash", []),
        ("Imp", ["dazed"]),
        ("Iris", ["held (cannot act)"]),
    ]
    game.when(recover("Ash")).then_refused(fights.NothingToRecoverFrom)
    game.when(recover("Imp", "stunned")).then_refused(refusals.UnknownName)


def test_a_fight_ends_with_its_session_and_its_entries_keep_their_names(game):
    game.given(condition("Ash", "dazed"), condition("Imp", "dazed"))
    game.given(add_session("Ash", "Iris"), on=NEXT_WEEK)
    assert turns(game) == {"Ash": [], "Iris": []}
    game.when(condition("Imp", "held"), on=NEXT_WEEK).then_refused(refusals.NotInFight)
    # A namesake is another foe, and a correction still means the one of its day.
    game.given(game.add_foe("Imp"), on=NEXT_WEEK)
    game.when(condition("Imp", "held"), replaces=7, reason="typo").then(character=IMP)
    assert turns(game)["Imp"] == []
    found = reports.log(game.view(), character="Imp").entries
    assert [row.number for row in found] == [5, 7, 9, 10]


def test_a_fight_can_go_on_in_the_next_session(game):
    game.given(condition("Ash", "dazed"), condition("Imp", "held"))
    game.given(add_session("Ash", same_fight=True), on=NEXT_WEEK)
    assert turns(game) == {"Ash": ["dazed"], "Imp": ["held"]}
    game.when(recover("Imp"), on=NEXT_WEEK).then(character=IMP)


def test_another_groups_session_leaves_a_fight_alone(game):
    own = GAMES[game.ledger.game.name]
    game.given(own.add_character("Zed", "R"), add_session("Zed"), on=NEXT_WEEK)
    assert ([*turns(game)], [*turns(game, 1)]) == (["Zed"], ["Ash", "Iris", "Imp"])


def test_two_groups_keep_their_namesakes_apart(game):
    own = GAMES[game.ledger.game.name]
    game.given(own.add_character("Zed", "R"), add_session("Zed"))
    game.when(game.add_foe("Imp")).then_refused(fights.FoeNameTaken, entry=IMP)
    game.given(add_session("Zed"), game.add_foe("Imp"), on=NEXT_WEEK)
    later = date(2026, 1, 24)
    game.given(add_session("Ash", same_fight=True), on=later)
    game.when(condition("Imp", "held"), on=later).then(character=IMP)
    game.given(add_session("Ash"), on=later.replace(day=31))
    entries = [[each.entry for each in foes(game.view(), session=n).foes] for n in (1, 2, 3, 4)]
    assert entries == [[IMP], [], [9], [IMP]]


def test_a_character_cannot_take_the_name_of_a_foe_in_a_fight(game):
    game.when(commands.rename("Ash", "imp")).then_refused(refusals.NameOfFoe)
    game.given(remove_foes("Imp")).when(commands.rename("Ash", "imp")).then(name="imp")


def test_a_foe_who_has_left_cannot_act_and_his_name_is_free(game):
    game.given(remove_foes("im"))
    assert "Imp" not in turns(game)
    game.when(condition("Imp", "held")).then_refused(refusals.NotInFight, name="Imp")
    game.when(remove_foes("Ash")).then_refused(refusals.UnknownName, what="foe")
    game.given(game.add_foe("Imp")).when(condition("Imp", "held")).then(character=7)


def test_a_foe_who_has_fought_cannot_be_voided_alone(game):
    game.given(condition("Imp", "held"))
    [stranded] = game.when(void(IMP), reason="r").then_refused(refusals.WouldStrand).entries
    assert type(stranded.refusal) is refusals.NotInFight
    assert "Imp is held" in str(reports.receipt(game.when(void(IMP, 6), reason="r").receipt))


def test_the_plot_game_has_no_fights(scenario):
    game = scenario().given(plot.add_character(plot.OpeningSheet("A", "P")))
    for command in add_session("A", same_fight=True), condition("A", "down"):
        game.when(command).then_refused(refusals.OtherGame)


@pytest.mark.parametrize(
    "command",
    [
        excelsior.add_foe("Imp", {"Strength": 3}, like="Elf"),
        astrocross.add_foe("Imp", {"AGI": "3+"}, (astrocross.Ability("Jets", "power", 2),)),
        remove_foes("Imp"),
        roll_initiative(dice={"Imp": 2}),
    ],
)
def test_a_fights_commands_can_be_kept_as_json(command):
    assert Command.from_json(command.to_json()) == command


def test_a_correction_or_a_likeness_keeps_the_ratings_that_it_does_not_retype(scenario):
    def ratings(name):
        return foes(game.view(), name).foes[0].ratings

    game = scenario("excelsior").given(excelsior.add_character("A", "P"), add_session("A"))
    game.given(excelsior.add_foe("Imp", {"Str": 6}, {"Fire": 4, "Ice": 2}, armour=1))
    game.when(excelsior.add_foe(powers={"FIRE": 5}, drop=["ice"]), replaces=4, reason="typo").then()
    assert ratings("Imp") == {"Strength": 6, "FIRE": 5, "Armour": 1}
    game.given(add_session("A"), on=NEXT_WEEK)
    game.given(excelsior.add_foe("Elf", like="Imp", others=2, drop=["Fire"]), on=NEXT_WEEK)
    assert [ratings("Elf").get(name) for name in ("Strength", "Willpower", "FIRE")] == [6, 2, None]
    assert foes(game.view(), "Elf").foes[0].figures == ["Health: 12 of 12"]
    game.when(excelsior.add_foe(others=3), replaces=7, reason="typo").then()
    assert [ratings("Elf")[name] for name in ("Strength", "Willpower")] == [6, 3]


def test_foes_roll_initiative_and_only_their_places_are_public(scenario):
    game = scenario("astrocross").given(
        astrocross.add_character("A", "P", traits={"AGI": 5}),
        astrocross.add_character("B", "Q", traits={"AGI": 1}),
        add_session("A", "B"),
        astrocross.add_foe("Imp", {"AGI": 2, "NTU": 2}),
    )
    rolled = game.when(roll_initiative(dice={"A": 1, "B": 1}), dice=[1])
    rolled.then(characters=(2, 3, IMP), dice=(1, 1, 1), totals=(18, 6), order=(2, IMP, 3))
    game.given(astrocross.add_foe("Elf", {"AGI": 50}))
    assert [*turns(game)] == ["A", "Imp", "B", "Elf"]
    fixed = game.when(astrocross.add_foe(traits={"AGI": 9}), replaces=IMP, reason="typo")
    assert fixed.receipt.entries[1].event.order == (IMP, 2, 3)
    assert verify(game.ledger.read_without_scores().history).ok


def test_in_plops_a_roll_answers_anothers_last_and_follows_its_correction(scenario):
    game = scenario("plops").given(
        plops.add_character("A", "P"), add_session("A"), plops.add_foe("Imp", 2, skills={"Bite": 3})
    )
    answer = plops.roll("A", dice=[2] * 4, target="Imp")
    game.when(answer).then_refused(NoRollToAnswer, name="Imp")
    game.when(plops.roll("Imp", boosts=1)).then_refused(refusals.IsFoe)
    game.given(plops.roll("Imp", skill="bite", dice=[2, 3]))
    assert "which ties with Imp's 8" in str(reports.receipt(game.when(answer).receipt))
    fixed = game.when(plops.add_foe(core=3, skills={"Bite": 1}), replaces=4, reason="typo").receipt
    theirs, ours = (each.event for each in fixed.entries[1:])
    assert (theirs.dice, theirs.old_pool, ours.to_beat) == ((2, 3), True, 6)
    assert verify(game.ledger.read_without_scores().history).ok


def test_a_foe_of_an_earlier_month_leaves_the_state_and_is_still_found(game):
    game.given(condition("Imp", "dazed"), game.add_foe("Elf"), void(7))
    game.given(game.add_foe("Ogre", replaces=IMP), add_session("Ash", title="Next"))
    game.given(grant("Ash", 1), on=(later := date(2026, 3, 1)))
    assert game.ledger.book().latest.foes == {}
    assert "Ogre is dazed" in str(reports.log(game.view(), character="ogre"))
    assert foes(game.view(), "Ogre").foes[0].state == ["no longer in the fight"]
    fixed = game.when(condition("og", "held"), replaces=6, reason="typo")
    assert "Ogre is held" in str(reports.receipt(fixed.receipt))
    assert "Ogre is held" in str(reports.receipt(game.when(void(6), reason="slip").receipt))
    game.when(condition("Ogre", "held"), on=later).then_refused(refusals.NotInFight, name="Ogre")
    game.when(game.add_foe("Twin", like="Elf"), on=later).then_refused(refusals.UnknownName)
    game.when(game.add_foe("Twin", like="Ogre"), on=later).then(name="Twin")
