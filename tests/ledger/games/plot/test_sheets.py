import pytest

from plotledger.ledger import BadValue
from plotledger.ledger.games.plot.refusals import ResourcesInSuit
from plotledger.ledger.games.plot.sheets import StuntSoFar
from plotledger.ledger.refusals import NotGiven
from tests.ledger.games.plot.campaigns import character, dice, sheet, standings, stunts

FLIGHT = {"Flight": "Rm"}


def test_a_character_joins_in_the_middle_of_play(scenario):
    so_far = {"Dive": StuntSoFar("Flight", 5, 5), "Hover": StuntSoFar("fli", 6, 4, rank=20)}
    figures = {"balance": 3, "net_worth": 7, "prior_rolls": (2, 101)}
    game = scenario().given(
        character("A", powers=FLIGHT, suit=["flight"], stunts=so_far, **figures)
    )
    assert (standings(game), dice(game)) == ({"A": (3, 7)}, {"PA": (2, 101)})
    assert list(sheet(game).traits.items())[-2:] == [("Flight", 30), ("Dive", 30)]
    assert sheet(game).suit == ["Dive", "Flight"]
    assert [(row.rank, row.needs) for row in stunts(game)] == [(30, None), (20, "Green")]


def test_an_adopted_stunt_may_have_one_failed_attempt(scenario):
    so_far = {"Hover": StuntSoFar("Flight", 1, rank=20)}
    game = scenario().given(character("A", powers=FLIGHT, stunts=so_far))
    assert [row.needs for row in stunts(game)] == ["Yellow"]


@pytest.mark.parametrize(("rank", "number"), [("Good 15", 15), ("In(40)", 40), ("Shift 0", 0)])
def test_a_rank_may_be_given_as_a_sheet_shows_it(scenario, rank, number):
    scenario().when(character("A", powers={"X": rank})).then(powers={"X": number})


BAD_SHEETS = {
    "prior rolls too high": {"prior_rolls": (2, 201)},
    "prior rolls too low": {"prior_rolls": (2, 1)},
    "a failed attempt and no rank": {"stunts": {"Hover": StuntSoFar("Flight", 6, 4)}},
    "more successes than attempts": {"stunts": {"Hover": StuntSoFar("Flight", 3, 4, 20)}},
    "no attempt": {"stunts": {"Hover": StuntSoFar("Flight", 0)}},
    "negative successes": {"stunts": {"Hover": StuntSoFar("Flight", 6, -1, 20)}},
    "a stunt with a power's name": {"stunts": {"Flight": StuntSoFar("Flight", 5, 5)}},
    "a contact who is an ally": {"contacts": ["Oak"], "allies": {"oak": 2}},
}


@pytest.mark.parametrize("fields", BAD_SHEETS.values(), ids=BAD_SHEETS)
def test_a_sheet_that_contradicts_itself_is_refused(scenario, fields):
    scenario().when(character("A", powers=FLIGHT, **fields)).then_refused(BadValue)


def test_a_sheet_needs_a_player(scenario):
    scenario().when(character("A", player="")).then_refused(NotGiven, fields=("name", "player"))


def test_resources_are_no_part_of_a_suit(scenario):
    scenario().when(character("A", suit=["Resources"])).then_refused(ResourcesInSuit)
