import pytest

from plotledger.ledger.games.plot import refusals
from plotledger.ledger.games.plot.commands import story
from plotledger.ledger.refusals import AlreadyOwned, NeedsReason, UnknownName
from tests.ledger.games.plot.campaigns import character, sheet, standings


@pytest.fixture
def game(scenario):
    return scenario().given(
        character(
            "A",
            balance=500,
            powers={"Flight": 10, "Gills": 4},
            suit=["Gills", "Flight"],
            talents=["Law"],
            contacts=["Oak", "Yew"],
            allies={"Ash": 4},
        )
    )


def test_the_story_changes_a_sheet_for_free(game):
    game.given(
        story("A", "trait", "Str", "Poor"),
        story("A", "trait", "Flight", 3),
        story("A", "trait", "Agility", suit=True),
        story("A", "power", "Gills", lost=True),
        story("A", "power", "Claws", 8),
        story("A", "talent", "Law", lost=True),
        story("A", "talent", "Art"),
        story("A", "contact", "Elm"),
        story("A", "contact", "Yew", lost=True),
        story("A", "ally", "oak", 8),
        story("A", "ally", "Ash", lost=True),
    )
    own = sheet(game)
    changed = {name: rank for name, rank in own.traits.items() if rank != 6}
    assert changed == {"Strength": 4, "Flight": 3, "Claws": 8}
    assert (own.suit, own.talents) == (["Agility", "Flight"], ["Art"])
    assert (own.contacts, own.allies) == (["Elm"], {"Oak": 8})
    assert standings(game) == {"A": (500, 0)}


def test_a_change_needs_a_reason(game):
    game.when(story("A", "trait", "Agility", 4)).then_refused(NeedsReason)


@pytest.mark.parametrize(
    ("change", "kind", "fields"),
    [
        (story("A", "trait", "Agility", lost=True), refusals.CannotBeLost, {"trait": "Agility"}),
        (story("A", "trait", "Resources", suit=True), refusals.ResourcesInSuit, {}),
        (story("A", "trait", "Agility"), refusals.NeedsRank, {"name": "Agility"}),
        (story("A", "power", "Claws", suit=True), refusals.NeedsRank, {"name": "Claws"}),
        (story("A", "trait", "Agility", lost=True, suit=True), refusals.TakesNoRank, {}),
        (story("A", "talent", "Art", 4), refusals.TakesNoRank, {}),
        (story("A", "ally", "Elm", 4, suit=True), refusals.TakesNoRank, {}),
        (story("A", "talent", "Art", lost=True), UnknownName, {"name": "Art", "what": "talent"}),
        (story("A", "contact", "Ash"), AlreadyOwned, {"name": "Ash"}),
    ],
)
def test_an_impossible_change_is_refused(game, change, kind, fields):
    game.when(change, reason="fate").then_refused(kind, **fields)
