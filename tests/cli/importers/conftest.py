import pytest


@pytest.fixture
def table(gm):
    """Entries 2 and 3 are the characters, and 4 is their session."""
    gm("character add Nova --player Ana --balance 30 --power Flight=10")
    gm.script("character add Zoë --player José\nsession add Nova Zoë --on 2026-03-04")
    return gm
