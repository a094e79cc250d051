import pytest


@pytest.fixture
def game(blank):
    """C is in no session."""
    gm = blank.start("astrocross")
    gm.script("\n".join(f"character add {name} --player P{name}" for name in "ABC"))
    gm("session add A B --on 2026-01-10")
    return gm


def test_initiative_is_dated_at_its_session_unless_given_a_date(game):
    game.script("initiative\ninitiative --on 2026-01-11\ninitiative --replaces 7 --reason same")
    days = [row["on"] for row in game.json("log --kind initiative")["entries"]]
    assert days == ["2026-01-10", "2026-01-11", "2026-01-11"]


def test_the_program_rolls_the_dice_that_are_not_given(game):
    rolled = [game.event("initiative --die A=4 --dry-run")["dice"] for _ in range(12)]
    assert {first for first, _ in rolled} == {4}
    assert len({second for _, second in rolled}) > 1


def test_a_correction_keeps_its_session_and_the_other_dice(game):
    game.script("initiative --die A=2 --die B=9\nsession add A --on 2026-01-20")
    event = game.event("initiative --die A=3 --replaces 6 --reason typo")
    assert (event["session"], event["dice"]) == (1, [3, 9])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--die C=3", "not a die of someone in session 2"),
        ("--die A=0", "not a die of someone in session 2"),
        ("--session 1 --on 2026-01-20", "A is not in session 1 at this point"),
        ("--session 1 --on 2026-01-09", "A is not in session 1 at this point"),
    ],
)
def test_initiative_is_for_the_session_under_way(game, options, cause):
    game("session add A --on 2026-01-20")
    assert cause in game.refused(f"initiative {options}")
