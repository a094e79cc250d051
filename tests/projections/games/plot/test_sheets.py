import pytest


@pytest.fixture
def hero(gm):
    gm("character add A --player P --balance 99 --power Cold=30 --suit Cold --resources Good")
    return gm


def story(gm, *changes):
    gm.script("\n".join(f"story A {change}" for change in changes), "--reason fate")
    return gm.json("sheet A")


def test_a_change_of_rank_keeps_the_suit_mark_until_that_is_taken_off(hero):
    assert story(hero, "power COLD 4")["suit"] == ["Cold"]
    sheet = story(hero, "trait Cold --no-suit")
    assert (sheet["suit"], sheet["traits"]["Cold"], sheet["traits"]["Resources"]) == ([], 4, 10)


def test_a_lost_power_comes_back_without_its_hindrance(hero):
    hero("hinder A Cold")
    assert story(hero, "power Cold --lost", "power Cold 30")["hindrances"] == {}


def test_an_ally_may_have_no_resources_and_share_a_traits_name(hero):
    assert story(hero, "ally Elm 0", "ally Reason 2", "ally Reason --lost")["allies"] == {"Elm": 0}


def test_only_losing_the_power_itself_forgets_a_stunt(hero):
    hero.script("stunt A Dive --power Cold --roll 100\n" * 5)
    story(hero, "trait Dive 8", "talent Dive", "talent Dive --lost")
    assert hero.json("stunts")["stunts"][0]["successes"] == 5
    story(hero, "power Dive --lost")
    assert hero.json("stunts")["stunts"] == []
