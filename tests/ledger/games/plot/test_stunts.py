import pytest

from plotledger.ledger.commands import set_rule
from plotledger.ledger.games.plot import refusals
from plotledger.ledger.games.plot.commands import advance, hinder, roll, story, stunt
from plotledger.ledger.refusals import AlreadyOwned, AmbiguousName, NearName, UnknownName
from tests.ledger.games.plot.campaigns import FEBRUARY, sheet, standings, stunts


def bridge(face, **options):
    return stunt("A", "Bridge", "Cold", face, **options)


MASTERY = [bridge(100)] * 5


def test_a_stunt_needs_red_then_yellow_then_green_and_the_fifth_success_masters_it(hero):
    for face, needed, success in [
        (94, "Red", False),
        (65, "Yellow", False),
        (66, "Yellow", True),
        (100, "Yellow", True),
        (66, "Yellow", True),
        (66, "Yellow", True),
        (35, "Green", False),
    ]:
        hero.when(bridge(face)).then(needed=needed, success=success, mastered=False, cost=10)
    hero.when(bridge(36)).then(needed="Green", success=True, mastered=True)
    [row] = stunts(hero)
    assert (row.attempts, row.successes, row.mastered) == (8, 5, True)
    assert standings(hero) == {"A": (120, 50)}


def test_a_mastered_stunt_is_a_power_in_its_sources_suit(hero):
    hero.given(bridge(94), *MASTERY)
    assert (sheet(hero).traits["Bridge"], sheet(hero).suit) == (20, ["Bridge", "Cold"])
    hero.when(advance("A", "Bridge")).then(cost=4)
    hero.when(stunt("A", "Bridge", roll=50)).then_refused(refusals.AlreadyMastered, name="Bridge")
    hero.when(stunt("A", "Ramp", "Bri", 50)).then_refused(refusals.SourceIsStunt, source="Bridge")


def test_a_mastered_stunt_that_is_lost_can_be_learned_again(hero):
    hero.given(*MASTERY, story("A", "power", "Bridge", lost=True))
    hero.when(bridge(1)).then(needed="Red")


def test_a_lower_bar_for_mastery_still_takes_a_success(hero):
    hero.given(bridge(100), bridge(100), set_rule("stunt.mastered_after", 2, "2026-02"))
    hero.when(bridge(1), on=FEBRUARY).then(mastered=False)
    hero.when(bridge(100), on=FEBRUARY).then(mastered=True)


@pytest.mark.parametrize(
    ("first", "rank"),
    [
        (bridge(95), 33),
        (bridge(94), 20),
        (bridge(85, spend=1), 33),
        (stunt("A", "Bridge", "Gills", 1), 0),
    ],
)
def test_the_first_attempt_fixes_the_rank(hero, first, rank):
    hero.given(first, story("A", "trait", "Cold", 90))
    hero.when(stunt("A", "bri", roll=100)).then(rank=rank)
    assert [row.rank for row in stunts(hero)] == [rank]


def test_a_failed_first_attempt_on_the_lowest_columns_gives_rank_0(hero):
    hero.given(story("A", "trait", "Gills", "Feeble"))
    hero.when(stunt("A", "Gulp", "Gills", 1)).then(rank=0)


@pytest.mark.parametrize(("rule", "worth"), [(False, 48), (True, 38)])
def test_the_fee_lowers_net_worth_only_by_house_rule(hero, rule, worth):
    hero.given(set_rule("stunt.fee_lowers_net_worth", rule, "2026-01"))
    hero.when(bridge(10, spend=2)).then(cost=12)
    assert standings(hero) == {"A": (188, worth)}


@pytest.mark.parametrize(
    ("words", "kind", "fields"),
    [
        ("Ramp", refusals.StuntNeedsSource, {"name": "Ramp", "nearest": None}),
        ("Brige", refusals.StuntNeedsSource, {"name": "Brige", "nearest": "Bridge"}),
        ("Brige Cold", NearName, {"typed": "Brige", "meant": "Bridge"}),
        ("Ramp Nope", UnknownName, {"what": "power", "choices": ["Cold", "Gills"]}),
        ("Ramp Agility", refusals.SourceIsNoPower, {"source": "Agility"}),
        ("Ramp Bridge", refusals.SourceIsStunt, {"source": "Bridge"}),
        ("Bridge Gills", refusals.WrongSource, {"source": "Cold", "typed": "Gills"}),
        ("Gills Cold", AlreadyOwned, {"character": "A", "name": "Gills"}),
    ],
)
def test_an_impossible_stunt_is_refused(hero, words, kind, fields):
    hero.given(bridge(1))
    hero.when(stunt("A", *words.split(), roll=50)).then_refused(kind, **fields)


def test_a_stunts_name_matches_whole_before_it_matches_by_prefix(hero):
    names = "Ramps", "Ramp", "RAMP", "Ram"
    hero.given(*(stunt("A", name, "Cold", 1, new=True) for name in names))
    hero.when(stunt("A", "ramp", roll=1)).then(name="Ramp")
    assert {row.name: row.attempts for row in stunts(hero)} == {"Ramps": 1, "Ramp": 3, "Ram": 1}
    hero.when(stunt("A", "ra")).then_refused(AmbiguousName, matches=["Ramps", "Ramp", "Ram"])


def test_a_hindrance_shifts_a_power_and_its_stunts_but_no_rank(hero):
    hero.given(hinder("A", "Cold", 2))
    hero.when(bridge(98)).then(column="Good", rank=33)
    hero.given(*[bridge(99)] * 4, hinder("A", "Bridge"))
    hero.when(roll("A", 50, trait="Bridge", shift=1)).then(column="Good")
    hero.given(hinder("A", "Cold", 0))
    hero.when(roll("A", 50, trait="Bridge")).then(column="Excellent")


def test_only_a_power_is_hindered_and_only_a_hindrance_is_lifted(hero):
    hero.when(hinder("A", "Agility")).then_refused(UnknownName, name="Agility", what="power")
    hero.given(hinder("A", "Cold"), hinder("A", "Cold", 0))
    hero.when(hinder("A", "Cold", 0)).then_refused(refusals.NotHindered, power="Cold")
