import gc
import os
import secrets
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.running import FULL, GM, working_in
from tests.scenario import Scenario

MEMORY = Path("/dev/shm")


def pytest_configure(config):
    # Every commit waits for the disk, so the tests' folders go in memory where it has room.
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 10**9:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))
    # Otherwise each process that a test starts would compile the whole program again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Whoever asks for the full sizes wants the slow tests too.
    if FULL:
        config.option.markexpr = ""


def pytest_collection_finish():
    # The modules and the tests last to the end, so the collector need not keep visiting them.
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_folder(tmp_path):
    with working_in(tmp_path):
        yield


@pytest.fixture
def on_disk():
    """For tests that kill a writer. In memory, a commit is over too soon to be hit."""
    with TemporaryDirectory() as folder, working_in(Path(folder)):
        yield


@pytest.fixture
def blank():
    """A GM with no ledger yet."""
    return GM("campaign.ledger")


@pytest.fixture
def gm(blank):
    """A new Plot campaign."""
    return blank.start()


@pytest.fixture(scope="session")
def _sample_folder(tmp_path_factory):
    with working_in(folder := tmp_path_factory.mktemp("sample")):
        GM("campaign.ledger").sample()
    return folder


@pytest.fixture
def sample(blank, _sample_folder):
    """The sample Plot campaign: January and February 2026 closed, March open, 90 entries."""
    shutil.copytree(_sample_folder, Path.cwd(), dirs_exist_ok=True)
    return blank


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
