import pytest

from tests.discord import Discord


@pytest.fixture
def discord():
    with Discord() as server:
        yield server


@pytest.fixture
def begun(sample, discord):
    """The sample campaign, whose first seal has been posted."""
    discord.news(sample)
    return sample
