import os
import secrets
from contextlib import ExitStack

import pytest

from tests.running import GM
from tests.scenario import Scenario

# Before any fixture starts a server, which would post to the developer's own channel.
os.environ.pop("PLOTLEDGER_WEBHOOK", None)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLOTLEDGER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PLOTLEDGER_AUTHOR", "gm")
    monkeypatch.delenv("PLOTLEDGER", raising=False)


@pytest.fixture
def blank():
    """A GM with no ledger yet."""
    return GM("campaign.ledger")


@pytest.fixture
def gm(blank):
    """A new Plot campaign."""
    return blank.start()


@pytest.fixture
def sample(blank):
    """The sample Plot campaign: January and February 2026 closed, March open, 90 entries."""
    return blank.sample()


@pytest.fixture
def postgres():
    """The URL of a campaign that does not exist yet."""
    url = os.environ.get("PLOTLEDGER_TEST_POSTGRES")
    if not url:
        pytest.skip("set PLOTLEDGER_TEST_POSTGRES to the URL of a scratch database")
    return f"{url}?campaign={secrets.token_hex(8)}"


@pytest.fixture(params=["sqlite", "postgres"])
def location(request):
    return "campaign.ledger" if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def scenario():
    """Starts campaigns of a game, with house rules, and closes them after the test."""
    with ExitStack() as stack:

        def start(game="plot", rules=None):
            made = Scenario(game, rules)
            stack.enter_context(made.ledger)
            return made

        yield start
