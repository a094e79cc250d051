"""A correction keeps what is not retyped, and loses only what is emptied or dropped."""

import pytest
from msgspec.structs import replace

from plotledger.data.games.plot import Rolled, Stunt, StuntAttempted
from plotledger.ledger.commands import add_session, void
from plotledger.ledger.games.plot import refusals
from plotledger.ledger.games.plot.commands import (
    OpeningSheet,
    SpendAfterRoll,
    add_character,
    award,
    buy_ally,
    buy_power,
    buy_talent,
    close_month,
    hinder,
    rate,
    roll,
    spend_after_roll,
    story,
    stunt,
)
from plotledger.ledger.games.plot.sheets import StuntSoFar
from plotledger.ledger.refusals import (
    AmbiguousDrop,
    BooksClosed,
    CannotAffordCorrection,
    DropWithoutCorrection,
    NothingToDrop,
    UnknownName,
    WrongKind,
)
from tests.ledger.games.plot.campaigns import (
    FEBRUARY,
    THREES,
    cast,
    character,
    dice,
    paid_for,
    played,
    standings,
    stunts,
)

ROLL = roll("A", 41, trait="Cold", shift=1, spend=2)
STUNT = stunt("A", "Bridge", "Cold", 41, shift=1, spend=2)
QUOTE = award("A", "dialog", "Brr.")
POWER = buy_power("A", "Claws", 4, suit=True)
TALENT = buy_talent("A", "Latin", "Tom", language=True)
GIFT = story("A", "power", "Claws", 4, suit=True)
LOSS = story("A", "power", "Gills", lost=True)


def correct(game, command):
    """Replace the last entry."""
    return game.when(command, replaces=game.ledger.book().last, reason="typo")


@pytest.mark.parametrize(
    ("first", "correction", "changes"),
    [
        (ROLL, roll("A"), {}),
        (ROLL, roll("A", 14), {"natural": 14}),
        (ROLL, roll("A", spend=3), {"spend": 3}),
        (ROLL, roll("A", trait="Agility"), {"trait": "Agility"}),
        (ROLL, roll("A", rank="Good"), {"trait": "", "rank": "Good"}),
        (ROLL, roll("A", spend=0), {"spend": 0}),
        (ROLL, roll("A", shift=0), {"shift": 0}),
        (ROLL, roll("A", trait="", shift=0), {"trait": "", "shift": 0}),
        (ROLL, roll("A", drop=["spend"]), {"spend": 0}),
        (ROLL, roll("A", drop=["trait", "shift"]), {"trait": "", "shift": 0}),
        (roll("A", 41, rank="Good"), roll("A", 14), {"natural": 14}),
        (roll("A", 41, rank="Good"), roll("A", trait="Cold"), {"trait": "Cold", "rank": ""}),
        (roll("A", 41, rank="Good"), roll("A", drop=["rank"]), {"rank": ""}),
        (QUOTE, award("A", "commentary"), {"award": "commentary"}),
        (QUOTE, award("A", "dialog", ""), {"quote": ""}),
        (QUOTE, award("A", "dialog", drop=["quote"]), {"quote": ""}),
        (POWER, buy_power("A", "Fangs"), {"name": "Fangs"}),
        (POWER, buy_power("A", "Claws", 6), {"rank": 6}),
        (POWER, buy_power("A", "Claws", suit=False), {"suit": False}),
        (POWER, buy_power("A", "Claws", drop=["suit"]), {"suit": False}),
        (TALENT, buy_talent("A", "Greek"), {"name": "Greek"}),
        (TALENT, buy_talent("A", "Latin", "Una"), {"teacher": "Una"}),
        (TALENT, buy_talent("A", "Latin", language=False), {"language": False}),
        (TALENT, buy_talent("A", "Latin", drop=["language"]), {"language": False}),
        (buy_ally("A", "Ash", 4), buy_ally("A", "Elm"), {"name": "Elm"}),
        (buy_ally("A", "Ash", 4), buy_ally("A", "Ash", 0), {"resources": 0}),
        (buy_ally("A", "Ash", 0), buy_ally("A", "Elm"), {"name": "Elm"}),
        (hinder("A", "Cold", 3), hinder("A", "Gills"), {"power": "Gills"}),
        (hinder("A", "Cold", 3), hinder("A", "Cold", 2), {"columns": 2}),
        (GIFT, story("A", "power", "Fangs"), {"name": "Fangs"}),
        (GIFT, story("A", "power", "Claws", 6), {"rank": 6}),
        (GIFT, story("A", "power", "Claws", suit=False), {"suit": False}),
        (GIFT, story("A", "power", "Claws", drop=["suit"]), {"suit": None}),
        (GIFT, story("A", "ally", "Claws", 2), {"what": "ally", "rank": 2, "suit": None}),
        (GIFT, story("A", "talent", "Claws"), {"what": "talent", "rank": None, "suit": None}),
        (GIFT, LOSS, {"name": "Gills", "lost": True, "rank": None, "suit": None}),
        (LOSS, story("A", "power", "Cold"), {"name": "Cold"}),
        (LOSS, story("A", "power", "Gills", 2), {"lost": False, "rank": 2}),
    ],
)
def test_a_correction_changes_only_what_it_names(hero, first, correction, changes):
    before = hero.when(first, reason="fate").event.facts()
    assert correct(hero, correction).event.facts() == replace(before, **changes)


@pytest.mark.parametrize(
    ("first", "correction", "kind", "fields"),
    [
        (ROLL, roll("A", drop=["trait"]), refusals.ShiftWithoutColumn, {}),
        (ROLL, roll("A", drop=["natural"]), NothingToDrop, {"name": "natural"}),
        (ROLL, roll("A", 14, 15), refusals.SeveralDice, {}),
        (ROLL, QUOTE, WrongKind, {"entry": 3, "typed": "award"}),
        (STUNT, roll("A"), refusals.ShiftWithoutColumn, {}),
        (TALENT, buy_talent("A", "Latin", ""), refusals.NeedsTeacher, {}),
        (TALENT, buy_talent("A", "Latin", drop=["teacher"]), refusals.NeedsTeacher, {}),
        (GIFT, story("A", "power", "Claws", drop=["rank"]), refusals.NeedsRank, {}),
        (GIFT, story("A", "trait", "Strength"), refusals.NeedsRank, {}),
    ],
)
def test_a_correction_that_leaves_an_impossible_entry_is_refused(
    hero, first, correction, kind, fields
):
    correct(hero.given(first), correction).then_refused(kind, **fields)


def test_only_a_correction_drops(hero):
    hero.when(roll("A", 41, drop=["spend"])).then_refused(DropWithoutCorrection)


def test_what_is_kept_is_priced_and_read_again(hero):
    correct(hero.given(ROLL), roll("A", 14)).then(result=34, colour="Green", cost=2)
    assert (standings(hero), dice(hero)) == ({"A": (198, 48)}, {"PA": (1, 14)})
    correct(hero, roll("A", spend=0)).then(result=14, colour="White")
    assert standings(hero) == {"A": (200, 50)}


def test_a_correction_keeps_from_the_latest_version_even_after_a_void(hero):
    hero.given(ROLL, roll("A", spend=5).using(replaces=3), void(3))
    hero.when(roll("A", 14), replaces=3, reason="typo").then(natural=14, trait="Cold", spend=5)


def test_a_correction_keeps_the_date_and_the_note(hero):
    hero.given(ROLL.using(on=FEBRUARY, note="on the ferry"))
    [entry] = correct(hero, roll("A", 14)).receipt.entries
    assert (entry.on, entry.note) == (FEBRUARY, "on the ferry")


def test_a_correction_keeps_the_programs_die(hero):
    hero.when(roll("A"), dice=[42]).then(natural=42)
    correct(hero, roll("A", spend=2)).then(natural=42, drawn=True)
    correct(hero, roll("A", 43)).then(natural=43, drawn=False)


def test_a_roll_becomes_a_stunt_and_back_with_its_die_shift_and_spend(hero):
    shared = {"natural": 41, "shift": 1, "spend": 2}
    as_stunt = correct(hero.given(ROLL), stunt("A", "Bridge", "Cold")).then(**shared, cost=12)
    as_roll = correct(hero, roll("A", trait="Agility")).then(**shared, trait="Agility", cost=2)
    assert (type(as_stunt.event), type(as_roll.event)) == (StuntAttempted, Rolled)
    assert (stunts(hero), standings(hero)) == ([], {"A": (198, 48)})


@pytest.mark.parametrize(
    ("correction", "changes"),
    [
        (stunt("A", "Bridge"), {}),
        (stunt("A", "bri", roll=14), {"natural": 14}),
        (stunt("A", "Ramp"), {"name": "Ramp"}),
        (stunt("A", "Bridge", "Gills"), {"power": "Gills"}),
        (stunt("A", "Bridge", spend=0), {"spend": 0}),
        (stunt("A", "Bridge", drop=["shift"]), {"shift": 0}),
    ],
)
def test_a_corrected_stunt_changes_only_what_it_names(hero, correction, changes):
    before = {"name": "Bridge", "power": "Cold", "natural": 41, "shift": 1, "spend": 2}
    correct(hero.given(STUNT), correction).then(**before | changes)


def test_a_first_attempt_keeps_its_source_through_a_second_correction(hero):
    correct(hero.given(STUNT), stunt("A", "Bridge", roll=14)).then(power="Cold")
    correct(hero, stunt("A", "Ramp")).then(name="Ramp", power="Cold", natural=14)


def test_a_later_attempt_moved_to_another_stunt_takes_that_ones_source(hero):
    hero.given(STUNT, stunt("A", "Gulp", "Gills", 1), stunt("A", "Bridge", roll=41, spend=2))
    correct(hero, stunt("A", "Gulp")).then(name="Gulp", power="Gills", natural=41, spend=2)


def test_a_corrected_close_keeps_its_random_choice(scenario):
    game = scenario().given(cast("AB"), played("AB"), close_month("2026-01", "B"))
    correct(game, close_month("2026-01")).then()
    assert paid_for(game, "Random Choice") == {"B": 1}


PEERS = ((1, 1, 1), (2, 2, 2))
FOURS = (4, 4, 4)


@pytest.fixture
def rated(hero):
    """The last entry rates the first of two sessions."""
    sessions = add_session("A", guests=2), add_session("A", title="Later")
    return hero.given(*sessions, rate("A", 1, THREES, PEERS))


@pytest.mark.parametrize(
    ("options", "producer", "peers"),
    [
        ({}, THREES, PEERS),
        ({"producer": FOURS}, FOURS, PEERS),
        ({"peers": [FOURS]}, THREES, (FOURS,)),
        ({"producer": None}, None, PEERS),
        ({"peers": []}, THREES, ()),
        ({"drop": ["producer"]}, None, PEERS),
        ({"drop": ["peers"]}, THREES, ()),
    ],
)
def test_a_rating_keeps_its_session_and_the_other_sides_ballots(rated, options, producer, peers):
    outcome = correct(rated, rate("A", **options))
    ballots = (
        outcome.then(session=1, producer=bool(producer), peers=len(peers))
        .receipt.entries[0]
        .ballots
    )
    assert (ballots.producer, ballots.peers) == (producer, peers)


def test_a_rating_cannot_lose_every_ballot(rated):
    correct(rated, rate("A", drop=["producer", "peers"])).then_refused(refusals.NoBallot)


VETERAN = character(
    "A",
    balance=9,
    net_worth=7,
    abilities={"Reason": 20},
    resources=10,
    powers={"Cold": 30, "Gills": 4},
    suit=["Gills"],
    talents=["Law", "Art"],
    contacts=["Oak"],
    allies={"Ash": 4},
    stunts={"Bridge": StuntSoFar("Cold", 2, 2)},
    attribute_origin="learned",
    power_origin="tech",
    prior_rolls=(2, 101),
)


def amend(drop=(), **fields):
    return add_character(OpeningSheet(**fields), drop=drop)


@pytest.mark.parametrize(
    ("correction", "changes"),
    [
        (amend(), {}),
        (amend(name="B"), {"name": "B"}),
        (amend(player="Q"), {"player": "Q"}),
        (amend(balance=0), {"balance": 0}),
        (amend(prior_rolls=(0, 0)), {"prior_rolls": (0, 0)}),
        (amend(powers={"Claws": 2}), {"powers": {"Cold": 30, "Gills": 4, "Claws": 2}}),
        (amend(powers={"Gills": 6}), {"powers": {"Cold": 30, "Gills": 6}}),
        (
            amend(powers={"Cold": 40}),
            {"powers": {"Cold": 40, "Gills": 4}, "stunts": {"Bridge": Stunt("Cold", 40, 2, 2)}},
        ),
        (amend(talents=["Latin"]), {"talents": ("Law", "Art", "Latin")}),
        (amend(talents=["LAW"]), {"talents": ("LAW", "Art")}),
        (amend(suit=["Cold"]), {"suit": ("Gills", "Cold")}),
        (amend(drop=["law"]), {"talents": ("Art",)}),
        (amend(drop=["power:Gills"]), {"powers": {"Cold": 30}, "suit": ()}),
        (amend(drop=["suit:gills"]), {"suit": ()}),
        (amend(drop=["Oak", "Ash", "Bridge"]), {"contacts": (), "allies": {}, "stunts": {}}),
        (amend(drop=["Oak"], allies={"Oak": 2}), {"contacts": (), "allies": {"Ash": 4, "Oak": 2}}),
        (amend(drop=["suit", "talents"]), {"suit": (), "talents": ()}),
        (amend(drop=["net_worth", "power_origin"]), {"net_worth": 0, "power_origin": "innate"}),
    ],
)
def test_a_corrected_sheet_changes_only_what_it_names(scenario, correction, changes):
    game = scenario()
    before = game.when(VETERAN).event
    assert correct(game, correction).event == replace(before, **changes)


@pytest.mark.parametrize(
    ("correction", "changes"),
    [
        (amend(abilities={"agi": "Good"}), {"Agility": 10}),
        (amend(resources=2), {"Resources": 2}),
        (amend(drop=["Reason"]), {"Reason": 6}),
        (amend(drop=["resources"]), {"Resources": 6}),
    ],
)
def test_a_corrected_sheet_keeps_its_other_abilities(scenario, correction, changes):
    game = scenario()
    before = game.when(VETERAN).event
    assert correct(game, correction).event == replace(before, abilities=before.abilities | changes)


@pytest.mark.parametrize(
    ("option", "field"), [("talent", "talents"), ("ally", "allies"), ("ability", "abilities")]
)
def test_a_list_is_dropped_by_its_singular_too(scenario, option, field):
    singular, plural = (
        correct(scenario().given(VETERAN), amend([each])) for each in (option, field)
    )
    assert singular.event == plural.event


def test_a_sheet_drops_only_what_it_has_and_no_stunts_source(scenario):
    game = scenario().given(VETERAN)
    correct(game, amend(drop=["Claws"])).then_refused(NothingToDrop, name="Claws")
    correct(game, amend(drop=["Gill"])).then_refused(NothingToDrop, nearest="Gills")
    correct(game, amend(drop=["Gills"])).then_refused(
        AmbiguousDrop, choices=["powers:Gills", "suit:Gills"]
    )
    correct(game, amend(drop=["Cold"])).then_refused(UnknownName, name="Cold", what="power")


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        (roll("A", use=3), {"trait": "", "column": ""}),
        (roll("A", 42, rank="Good", use=3), {"trait": "", "column": "Good"}),
        (stunt("A", "Bridge", "Cold", use=3), {"column": "Remarkable"}),
    ],
)
def test_using_a_roll_takes_only_its_die_which_counts_once(hero, command, fields):
    hero.when(roll("A", trait="Agility", shift=1), dice=[42]).then(natural=42)
    hero.when(command).then(natural=42, drawn=True, shift=0, **fields)
    assert dice(hero) == {"PA": (1, 42)}


@pytest.mark.parametrize(
    ("first", "command", "kind"),
    [
        (roll("A", 41), roll("A", 42, use=4), refusals.AnotherDie),
        (roll("B", 41), roll("A", use=4), refusals.AnotherDie),
        (roll("A", 41), roll("A", use=4).using(replaces=2), refusals.UseAndReplace),
        (ROLL, roll("A", use=4), refusals.DieAlreadyUsed),
        (STUNT, roll("A", use=4), refusals.DieAlreadyUsed),
        (QUOTE, roll("A", use=4), refusals.DieAlreadyUsed),
    ],
)
def test_only_the_players_own_unused_die_can_be_used(hero, first, command, kind):
    hero.given(character("B"), first).when(command).then_refused(kind, entry=4)


@pytest.mark.parametrize(
    ("announced", "fee"),
    [
        (roll("A", trait="Cold", shift=1, spend=1), 0),
        (stunt("A", "Bridge", "Cold", shift=1, spend=1), 10),
    ],
)
def test_more_plot_is_spent_once_the_die_is_seen_and_counts_once(hero, announced, fee):
    first = hero.when(announced, dice=[41])
    for _ in range(2):
        final = hero.when(spend_after_roll(first.receipt, 2)).then(result=71, cost=fee + 3)
        assert final.event.facts() == replace(first.event.facts(), spend=3)
    assert (standings(hero), dice(hero)) == ({"A": (197 - fee, 47)}, {"PA": (1, 41)})


@pytest.mark.parametrize(
    ("first", "kind", "spend", "fields"),
    [
        (roll("A"), refusals.NoPlotAnnounced, 1, {"entry": 3}),
        (roll("A", spend=2), refusals.NoPlotAnnounced, 1, {"entry": 3}),
        (QUOTE, refusals.NoPlotAnnounced, 1, {"entry": 3}),
        (roll("A", spend=2), CannotAffordCorrection, 201, {"shortfall": 1}),
    ],
)
def test_plot_after_a_roll_only_adds_to_what_was_announced(hero, first, kind, spend, fields):
    hero.given(first).when(SpendAfterRoll(3, spend)).then_refused(kind, **fields)


def test_plot_is_added_to_a_typed_die_too_but_not_in_a_closed_month_without_a_reason(hero):
    typed = hero.when(roll("A", 41, spend=1)).receipt
    hero.when(spend_after_roll(typed, 1)).then(result=61, drawn=False)
    drawn = hero.when(roll("A", spend=1), dice=[41]).receipt
    hero.given(close_month("2026-01"))
    hero.when(spend_after_roll(drawn, 1)).then_refused(BooksClosed)


def test_a_die_that_is_both_used_and_replaced_keeps_its_trait(hero):
    number = hero.when(roll("A", 30, trait="Cold", shift=2)).receipt.entries[0].number
    hero.when(roll("A", use=number, spend=1), replaces=number, reason="r").then(
        trait="Cold", shift=2, spend=1
    )
