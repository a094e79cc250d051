import pytest

from plotledger.ledger import BadValue
from plotledger.ledger.games.plot import refusals
from plotledger.ledger.games.plot.commands import roll, story
from plotledger.ledger.refusals import CannotAfford
from tests.ledger.games.plot.campaigns import dice, standings

TABLE = """Sh0 66 95 100, Fe 61 91 100, Pr 56 86 100, Ty 51 81 98, Gd 46 76 98, Ex 41 71 95,
    Rm 36 66 95, In 31 61 91, Am 26 56 91, Mn 21 51 86, Un 16 46 86, ShX 11 41 81, ShY 7 41 81,
    ShZ 4 36 76, CL1000 2 36 76, CL3000 2 31 71, CL5000 2 26 66, Beyond 2 21 61"""


def test_every_threshold_of_the_universal_table(hero):
    for rank, *thresholds in map(str.split, TABLE.split(",")):
        faces = [face for lowest in map(int, thresholds) for face in (lowest - 1, lowest)]
        entries = hero.when(roll("A", *faces, rank=rank)).receipt.entries
        found = [entry.event.colour for entry in entries]
        assert found == ["White", "Green", "Green", "Yellow", "Yellow", "Red"], rank


@pytest.mark.parametrize(
    ("options", "column"),
    [
        ({"trait": "co"}, "Remarkable"),
        ({"trait": "Cold", "shift": -2}, "Good"),
        ({"trait": "Cold", "shift": -20}, "Shift 0"),
        ({"trait": "Cold", "shift": 20}, "Shift Z"),
        ({"rank": "ShZ", "shift": -1}, "Shift Y"),
        ({"rank": 1000, "shift": -3}, "Class 1000"),
        ({"rank": "rm 30"}, "Remarkable"),
        ({"trait": "Beyond", "shift": 1}, "Beyond"),
        ({"trait": "46"}, "Amazing"),
    ],
)
def test_the_column_of_a_roll(hero, options, column):
    hero.when(roll("A", 50, **options)).then(column=column)


def test_a_trait_wins_over_a_rank_of_the_same_name(hero):
    hero.given(story("A", "power", "Amazing", 2))
    hero.when(roll("A", 50, trait="Amazing")).then(column="Feeble")
    hero.when(roll("A", 50, rank="amaz")).then(column="Amazing")


def test_the_program_rolls_when_no_die_is_given(hero):
    hero.when(roll("A"), dice=[42]).then(natural=42, drawn=True)
    hero.when(roll("A", 42)).then(natural=42, drawn=False)


def test_plot_adds_ten_a_point_and_lowers_net_worth_but_not_the_natural(hero):
    hero.when(roll("A", 46, trait="Cold", spend=2)).then(result=66, colour="Yellow", cost=2)
    hero.when(roll("A", 95, spend=1)).then(result=100, cost=1)
    hero.given(roll("A", 100, 1))
    assert standings(hero) == {"A": (197, 47)}
    assert dice(hero) == {"PA": (4, 242)}


@pytest.mark.parametrize(
    ("command", "kind", "fields"),
    [
        (roll("A", 101), refusals.NotAD100, {"face": 101}),
        (roll("A", 50, 0), refusals.NotAD100, {"face": 0}),
        (roll("A", 50, 60, spend=1), refusals.SeveralDice, {}),
        (roll("A", 50, spend=-1), BadValue, {}),
        (roll("A", spend=11), refusals.UselessSpend, {"spend": 11}),
        (roll("A", 50, shift=1), refusals.ShiftWithoutColumn, {}),
        (roll("A", 50, trait="Cold", rank="Good"), refusals.TraitAndRank, {}),
        (roll("A", 50, rank="Good 16"), BadValue, {}),
        (roll("A", 50, spend=201), CannotAfford, {"price": 201, "shortfall": 1}),
    ],
)
def test_an_impossible_roll_is_refused(hero, command, kind, fields):
    hero.when(command).then_refused(kind, **fields)
