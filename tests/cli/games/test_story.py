"""`story` in the three smaller games."""

import pytest

CASTS = {
    "plops": "--stat Strength=1 --focus Focus=1 --skill Docking=3 --prop Hat",
    "excelsior": "--attribute Strength=2 --power Blast=7 --power Power=1",
    "astrocross": "--trait AGI=2 --skill Sprinter=1:running=1",
}


def started(blank, game):
    blank.start(game)(f"character add A --player P {CASTS[game]}")
    return blank


@pytest.mark.parametrize(
    ("game", "words", "said", "key", "value"),
    [
        ("plops", "strength -1", "A's Strength became -1", "traits", {"Strength": -1}),
        ("plops", "trait Strength 3", "A's Strength became 3", "traits", {"Strength": 3}),
        ("plops", "Focus 2", "A's Focus became 2", "traits", {"Focus": 2}),
        (
            "plops",
            "talent Lucky 2 --unusual",
            "talent Lucky became 2 (new",
            "next_step",
            {"Lucky": 12},
        ),
        ("plops", "Docking 9", "A's skill Docking became 9", "skills", {"Docking": 9}),
        ("plops", "skill Darts 2", "skill Darts became 2 (new", "skills", {"Darts": 2}),
        ("plops", "prop Lantern", "was given the prop Lantern", "props", ["Hat", "Lantern"]),
        ("plops", "hat --lost", "A lost the prop Hat", "props", []),
        ("plops", "skill dock --lost", "A lost the skill Docking", "skills", {"Docking": None}),
        ("plops", "stat Strength --lost", "lost the stat Strength", "traits", {"Strength": None}),
        ("excelsior", "Willpower 3", "A's Willpower became 3 (new", "traits", {"Willpower": 3}),
        ("excelsior", "attribute motor 3", "Motor Skill became 3", "traits", {"Motor Skill": 3}),
        ("excelsior", "Power 4", "A's Power became 4", "traits", {"Power": 4}),
        ("excelsior", "Power Flight 4", "power Flight became 4 (new", "traits", {"Flight": 4}),
        ("excelsior", "power Blast --lost", "A lost the power Blast", "traits", {"Blast": None}),
        ("astrocross", "int 3-", "A's NTU became 3-", "traits", {"NTU": "3-"}),
        ("astrocross", "sprinter 2+", "skill Sprinter became 2+", "running", "2"),
        ("astrocross", "power Jets 1 --running 2", "Jets became 1 (new", "running", "4"),
        ("astrocross", "Sprinter --lost", "A lost the skill Sprinter", "running", "1"),
    ],
)
def test_the_story_changes_gives_and_takes(blank, game, words, said, key, value):
    gm = started(blank, game)
    assert said in gm(f"story A {words} --reason fate")
    found = gm.json("sheet A")[key]
    assert (
        {name: found.get(name) for name in value} if isinstance(value, dict) else found
    ) == value
    assert gm.json("verify")["ok"]


@pytest.mark.parametrize(
    ("game", "words", "cause"),
    [
        ("plops", "Lantern 1", "say which kind it is"),
        ("plops", "Strenght 1", "Did you mean Strength?"),
        ("plops", "Hat 1", "Hat is a prop"),
        ("plops", "prop Lantern 1", "takes no value"),
        ("plops", "prop hat", "already has Hat"),
        ("plops", "talent Strength 1", "is a stat, not a talent"),
        ("plops", "skill Darts -1", "0 or more"),
        ("plops", "core --lost", "cannot be without Core Dice"),
        ("plops", "Lantern --lost", "no trait called"),
        ("plops", "Strength", "Give its value"),
        ("plops", "Strength 1 --lost", "takes no value"),
        ("excelsior", "Strength --lost", "is an attribute"),
        ("excelsior", "power Strength 3", "is an attribute"),
        ("excelsior", "attribute Flight 3", "no attribute called"),
        ("excelsior", "prop Hat 3", "KIND is attribute or power"),
        ("astrocross", "Jets 3", "say which kind it is"),
        ("astrocross", "Agilty 3", "Did you mean Agility?"),
        ("astrocross", "AGI --lost", "is a trait"),
        ("astrocross", "AGI 3 --running 1", "is a trait"),
        ("astrocross", "power Sprinter 3", "as a skill"),
    ],
)
def test_what_is_unclear_or_impossible_is_refused(blank, game, words, cause):
    assert cause in started(blank, game).refused(f"story A {words} --reason fate")


def test_a_correction_keeps_the_kind_and_the_value_that_it_leaves_out(blank):
    gm = started(blank, "plops")
    first = gm.event("story A talent Lucky 2 --unusual --reason fate")
    assert gm.event("story A Lucky --replaces 3 --reason typo") == first
    assert gm.event("story A Lucky 3 --replaces 3 --reason typo") == first | {"value": 3}


def test_a_change_to_a_trait_does_not_bring_it_back_as_a_stat_once_it_is_voided(blank):
    gm = started(blank, "plops")
    gm.script("story A talent Lucky 2\nstory A Lucky 3", "--reason fate")
    assert "Lucky is not on the sheet" in gm.refused("void 3 --reason typo")


def test_dice_stand_when_the_story_is_back_dated(blank):
    gm = started(blank, "plops")
    gm("roll A --stat Strength --dice 1,2,3,4,5 --on 2026-03-14")
    said = gm("story A Strength 3 --reason fate --on 2026-03-01")
    assert "1,2,3,4,5, total 15 (thrown from the old pool)" in said
    assert "old pool" not in gm("undo")
