"""A correction keeps what it does not retype, and loses only what it empties or drops."""

from datetime import date

import pytest
from msgspec.structs import replace

from plotledger.ledger import refusals
from plotledger.ledger.commands import add_session, grant, hand_over, set_rule
from plotledger.ledger.games.astrocross import commands as astrocross
from plotledger.ledger.games.excelsior import commands as excelsior
from plotledger.ledger.games.excelsior.refusals import ArmourUnopposed
from plotledger.ledger.games.fights.commands import RollInitiative
from plotledger.ledger.games.plops import commands as plops
from plotledger.ledger.games.plops.commands import CORE_DICE, Trait
from tests.scenario import DAY

CORE, WITS = Trait("core", 3), Trait("stat", 1, ("unusual",), "mental")
TRAITS = [("Wits", WITS), ("Quick", Trait("talent", 1)), ("Pilot", Trait("focus", 1))]
CASTS = {
    "plops": [plops.add_character(who, "P", 24, 3, TRAITS, {"Go": 2}) for who in "AB"],
    "excelsior": [
        excelsior.add_character(who, "P", attributes={"Strength": 2, "Conditioning": 3})
        for who in "AB"
    ],
    "astrocross": [astrocross.add_character(who, "P", 500) for who in "AB"],
}
# Each character is known by the entry that added them.
B = 3

# Entries with every optional field given.
SESSION = add_session("A", "B", title="Pilot", guests=2)
GRANT = grant("A", 5, net_worth=False)
HANDOVER = hand_over("A", "Q")
RULE = set_rule("initiative.die", 8, "2026-03")
COMET = plops.add_character("C", "Q", 9, 3, [("Wits", WITS)], {"Go": 2, "Darts": 3}, ["Hat", "Map"])
DEVELOP = plops.develop("A", "stat", "Wings", 1, ["unusual", "supernatural"], "physical")
OPTIONAL = plops.buy_optional_stat("A", "Wings", ["unusual", "supernatural"], "physical")
SKILL = plops.buy_skill("A", "Chess", in_focus=True, unusual=True)
PROP = plops.buy_prop("A", "Hat", player_designed=True)
TASK = plops.roll("A", "Wits", "Quick", "Pilot", "Go", boosts=1, reroll=True)
VOLT = excelsior.add_character("C", "Q", 9, {"Strength": 4, "Instincts": 2}, {"Blast": 7})
POOL = excelsior.roll("A", "Strength", [6, 2], [6, 1], against=3, armour=1, rank="Good")
HIT = excelsior.damage("A", 4, resist="Strength", armour=1)
HEAL = excelsior.heal("A", 2)
KESTREL = astrocross.add_character("C", "Q", 9, {"AGI": "5+", "NTU": 2})
ADVANCE = astrocross.advance("A", "AGI", "2+")
EXHAUSTION = astrocross.exhaustion("A", "Fail", [4, 9])


@pytest.fixture
def correct(scenario):
    """Writes a command and then its correction, and gives the first entry and the outcome."""

    def write(first, correction):
        name, _, _ = first.__struct_config__.tag.rpartition(".")
        name = name or "astrocross"
        game = scenario(name).given(*CASTS[name])
        old = game.when(first, dice=[2, 3, 4, 5, 6] * 2, reason="first").receipt.entries[0]
        return old, game.when(correction, replaces=old.number, reason="typo")

    return write


def tag(value):
    return getattr(getattr(value, "__struct_config__", None), "tag", None)


@pytest.mark.parametrize(
    ("first", "correction", "changes"),
    [
        (SESSION, add_session("B"), {"characters": (B,)}),
        (SESSION, add_session(title="Finale"), {"title": "Finale"}),
        (GRANT, grant("A", 6), {"amount": 6}),
        (HANDOVER, hand_over("B"), {"character": B}),
        (RULE, set_rule("initiative.die", 12), {"value": 12}),
        (COMET, plops.add_character(player="R"), {"player": "R"}),
        (COMET, plops.add_character("D"), {"name": "D"}),
        (plops.add_character("C", "Q"), plops.add_character("D"), {"name": "D"}),
        (
            COMET,
            plops.add_character(core=5),
            {"traits": {CORE_DICE: Trait("core", 5), "Wits": WITS}},
        ),
        (
            COMET,
            plops.add_character(traits=[("Luck", WITS)], skills={"go": 4}, props=["Key"]),
            {
                "traits": {CORE_DICE: CORE, "Wits": WITS, "Luck": WITS},
                "skills": {"go": 4, "Darts": 3},
                "props": ("Hat", "Map", "Key"),
            },
        ),
        (DEVELOP, plops.develop("B", "stat", "Wings"), {"character": B}),
        (
            DEVELOP,
            plops.develop("A", "stat", "Wings", classes=["fantastic"]),
            {"classes": ("unusual", "fantastic")},
        ),
        (
            DEVELOP,
            plops.develop("A", "focus", "Wings"),
            {"category": "focus", "to": None, "classes": (), "realm": None, "optional": False},
        ),
        (OPTIONAL, plops.buy_optional_stat("A", "Fins"), {"name": "Fins"}),
        (SKILL, plops.buy_skill("A", "Darts"), {"name": "Darts"}),
        (PROP, plops.buy_prop("A", "Map"), {"name": "Map"}),
        (TASK, plops.roll("B"), {"character": B}),
        (plops.story("A", "Wits", 2), plops.story("A", "Wits", 3), {"value": 3}),
        (VOLT, excelsior.add_character(player="R"), {"player": "R"}),
        (
            VOLT,
            excelsior.add_character(attributes={"Str": 5}, powers={"Flight": 3}),
            {"traits": {"Strength": 5, "Instincts": 2, "Blast": 7, "Flight": 3}},
        ),
        (POOL, excelsior.roll("B"), {"character": B}),
        (POOL, excelsior.roll("A", armour=2), {"armour": 2}),
        (HIT, excelsior.damage("A", 5), {"rating": 5}),
        (HEAL, excelsior.heal("B"), {"character": B}),
        (excelsior.story("A", "Strength", 3), excelsior.story("A", "Strength", 4), {"value": 4}),
        (KESTREL, astrocross.add_character(player="R"), {"player": "R"}),
        (
            KESTREL,
            astrocross.add_character(traits={"INT": 3, "REP": 1}),
            {"traits": {"AGI": 16, "NTU": 9, "REP": 3}},
        ),
        (ADVANCE, astrocross.advance("A", "STR"), {"trait": "STR"}),
        (EXHAUSTION, astrocross.exhaustion("B", "Fail"), {"character": B}),
        (astrocross.story("A", "AGI", 1), astrocross.story("A", "AGI", 2), {"value": 6}),
    ],
    ids=tag,
)
def test_a_correction_changes_only_what_it_retypes(correct, first, correction, changes):
    old, outcome = correct(first.using(note="Kept"), correction)
    assert outcome.event.facts() == replace(old.event.facts(), **changes)
    assert (outcome.receipt.entries[0].on, outcome.receipt.entries[0].note) == (old.on, "Kept")


@pytest.mark.parametrize("way", ["emptied", "dropped"])
@pytest.mark.parametrize(
    ("first", "correction", "field", "empty", "besides"),
    [
        (SESSION, add_session(), "title", "", {}),
        (SESSION, add_session(), "guests", 0, {}),
        (
            COMET,
            plops.add_character(),
            "balance",
            None,
            {"balance": 24, "net_worth": 24, "in_play": False},
        ),
        (
            plops.add_character("C", "Q", balance=24),
            plops.add_character(),
            "balance",
            None,
            {"balance": 24, "in_play": False},
        ),
        (DEVELOP, plops.develop("A", "stat", "Wings"), "to", None, {}),
        (DEVELOP, plops.develop("A", "stat", "Wings"), "realm", None, {}),
        (OPTIONAL, plops.buy_optional_stat("A", "Wings"), "realm", None, {}),
        (SKILL, plops.buy_skill("A", "Chess"), "in_focus", False, {"dice": ()}),
        (SKILL, plops.buy_skill("A", "Chess"), "unusual", False, {"dice": (2, 1)}),
        (PROP, plops.buy_prop("A", "Hat"), "player_designed", False, {}),
        (TASK, plops.roll("A"), "stat", "", {"dice": (2, 3, 4, 5, 6, 2, 3)}),
        (TASK, plops.roll("A"), "talent", "", {"dice": (2, 3, 4, 5, 6, 2, 3)}),
        (TASK, plops.roll("A"), "focus", "", {"dice": (2, 3, 4, 5, 6, 2, 3)}),
        (TASK, plops.roll("A"), "boosts", 0, {"dice": (2, 3, 4, 5, 6, 2)}),
        (TASK, plops.roll("A"), "skill", "", {}),
        (TASK, plops.roll("A"), "reroll", False, {}),
        (VOLT, excelsior.add_character(), "balance", 0, {"net_worth": 0}),
        (POOL, excelsior.roll("A"), "armour", 0, {}),
        (POOL, excelsior.roll("A"), "rank", None, {}),
        (POOL, excelsior.roll("A", armour=0), "against", None, {"armour": 0}),
        (HIT, excelsior.damage("A", 4), "armour", None, {}),
        (HIT, excelsior.damage("A", 4), "resist", "", {"resist": "Conditioning"}),
        (HEAL, excelsior.heal("A"), "amount", None, {}),
        (KESTREL, astrocross.add_character(), "balance", 0, {"net_worth": 0}),
        (ADVANCE, astrocross.advance("A", "AGI"), "to", None, {}),
    ],
    ids=tag,
)
def test_an_optional_field_is_taken_away(correct, way, first, correction, field, empty, besides):
    typed = {field: empty} if way == "emptied" else {"drop": [field]}
    old, outcome = correct(first, replace(correction, **typed))
    assert outcome.event.facts() == replace(old.event.facts(), **{field: empty} | besides)


@pytest.mark.parametrize(
    ("first", "correction", "changes"),
    [
        (COMET, plops.add_character(drop=["wits"]), {"traits": {CORE_DICE: CORE}}),
        (
            COMET,
            plops.add_character(drop=["Go", "hat"]),
            {"skills": {"Darts": 3}, "props": ("Map",)},
        ),
        (COMET, plops.add_character(drop=["skills", "props"]), {"skills": {}, "props": ()}),
        (COMET, plops.add_character(props=["Cap"], drop=["Hat"]), {"props": ("Map", "Cap")}),
        (
            COMET,
            plops.add_character(drop=[CORE_DICE]),
            {"traits": {CORE_DICE: Trait("core", 4), "Wits": WITS}},
        ),
        (
            COMET,
            plops.add_character(traits=[("wits", Trait("stat", 2))]),
            {"traits": {CORE_DICE: CORE, "wits": Trait("stat", 2, ("unusual",), "mental")}},
        ),
        (
            DEVELOP,
            plops.develop("A", "stat", "Wings", drop=["unusual"]),
            {"classes": ("supernatural",)},
        ),
        (OPTIONAL, plops.buy_optional_stat("A", "Wings", drop=["classes"]), {"classes": ()}),
        (VOLT, excelsior.add_character(drop=["blast", "Instincts"]), {"traits": {"Strength": 4}}),
        (KESTREL, astrocross.add_character(drop=["agi"]), {"traits": {"NTU": 6}}),
        (KESTREL, astrocross.add_character(drop=["INT"]), {"traits": {"AGI": 16}}),
        (KESTREL, astrocross.add_character(drop=["traits"]), {"traits": {}}),
    ],
    ids=tag,
)
def test_things_on_a_sheet_are_dropped_by_name(correct, first, correction, changes):
    old, outcome = correct(first, correction)
    assert outcome.event.facts() == replace(old.event.facts(), **changes)


@pytest.mark.parametrize(
    ("first", "correction"),
    [
        (COMET, plops.add_character(drop=["Cape"])),
        (HEAL, excelsior.heal("A", drop=["character"])),
        (TASK, plops.roll("A", drop=["dice"])),
    ],
    ids=tag,
)
def test_only_an_optional_thing_that_the_entry_has_can_be_dropped(correct, first, correction):
    _, outcome = correct(first, correction)
    outcome.then_refused(refusals.NothingToDrop, name=correction.drop[0])


def test_a_new_entry_has_nothing_to_drop(scenario):
    game = scenario("excelsior").given(*CASTS["excelsior"])
    game.when(excelsior.heal("A", drop=["amount"])).then_refused(refusals.DropWithoutCorrection)


def test_what_is_kept_still_has_to_obey_the_rules(correct):
    _, outcome = correct(POOL, excelsior.roll("A", against=None))
    outcome.then_refused(ArmourUnopposed)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        (hand_over("A"), ("player",)),
        (set_rule("initiative.die", 8), ("since",)),
        (astrocross.add_character("C"), ("name", "player")),
    ],
    ids=tag,
)
def test_only_a_correction_may_leave_out_what_an_entry_needs(scenario, command, fields):
    game = scenario("astrocross").given(*CASTS["astrocross"])
    game.when(command).then_refused(refusals.NotGiven, fields=fields)


@pytest.mark.parametrize(("typed", "note"), [(None, "Old"), ("New", "New"), ("", "")])
def test_a_note_is_kept_retyped_or_emptied(correct, typed, note):
    _, outcome = correct(GRANT.using(note="Old"), grant("A", 6, note=typed))
    assert outcome.receipt.entries[0].note == note


def test_a_grant_counts_towards_net_worth_again_when_retyped(correct):
    _, outcome = correct(GRANT, grant("A", 5, net_worth=True))
    outcome.then(net_worth=True)


def test_a_house_rule_moves_to_a_retyped_month(correct):
    _, outcome = correct(RULE, set_rule("initiative.die", 8, "2026-05"))
    assert outcome.receipt.entries[0].on == date(2026, 5, 1)


def test_another_kind_of_purchase_keeps_only_the_date_and_note(correct):
    _, outcome = correct(SKILL.using(note="Kept"), plops.buy_prop("A", "Chess set"))
    entry = outcome.then(cost=1, player_designed=False).receipt.entries[0]
    assert (entry.on, entry.note) == (DAY, "Kept")


def test_an_episodes_end_keeps_its_session(scenario):
    game = scenario("plops").given(
        *CASTS["plops"], add_session("A"), plops.end_episode(), add_session("B")
    )
    game.when(plops.end_episode(), replaces=5, reason="typo").then(session=1)
    game.when(plops.end_episode(2), replaces=5, reason="typo", on=date(2026, 1, 11)).then(session=2)


def test_initiative_keeps_its_dice(scenario):
    game = scenario("astrocross").given(*CASTS["astrocross"], SESSION)
    first = game.when(RollInitiative(dice={"A": 4}), dice=[7]).event
    assert game.when(RollInitiative(), replaces=5, reason="same").event == first


def test_a_character_keeps_their_layout_after_the_house_rule_changes(scenario):
    game = scenario("excelsior").given(VOLT, set_rule("attributes.layout", "grid", "2026-02"))
    moved = {"replaces": 2, "reason": "typo", "on": date(2026, 2, 1)}
    game.when(excelsior.add_character(attributes={"Strength": 5}), **moved).then(
        layout="named", traits={"Strength": 5, "Instincts": 2, "Blast": 7}
    )
    game.when(excelsior.add_character(attributes={"Mental Power": 3}), **moved).then(
        layout="grid", traits={"Blast": 7, "Mental Power": 3}
    )


def test_a_second_correction_keeps_the_first_ones_changes(scenario):
    game = scenario("excelsior").given(*CASTS["excelsior"], POOL)
    game.when(excelsior.roll("A", armour=2, drop=["rank"]), replaces=4, reason="typo").then()
    game.when(excelsior.roll("B"), replaces=4, reason="typo").then(against=3, armour=2, rank=None)
