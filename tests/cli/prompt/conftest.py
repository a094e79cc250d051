import pytest

CAST = """
character add Nova --player Ana --balance 60 --power Flight=30 --power 'Cold Generation=20'
character add Basalt --player Ben --balance 20 --ability Strength=40
character add 'Captain Volt' --player Caro --balance 2
character add 'Agent 13' --player Dev --power 'Trick 2=10'
character add Nadia --player Eli
session add Nova Basalt 'Captain Volt' 'Agent 13' --on 2026-03-14
"""


@pytest.fixture
def table(gm):
    """A session that was just back-dated, as entry 7. Nadia is not in it."""
    gm.script(CAST)
    return gm
