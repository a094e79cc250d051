import pytest

from tests.ledger.games.plot.campaigns import character


@pytest.fixture
def hero(scenario):
    """A campaign whose one character is A, in entry 2."""
    powers = {"Cold": 33, "Gills": 0}
    return scenario().given(character("A", balance=200, net_worth=50, powers=powers, suit=["Cold"]))
