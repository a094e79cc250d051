import pytest


@pytest.fixture
def cast(gm):
    gm.script(
        "character add Zoë --player Ana --balance 9\ncharacter add Nova --player Ben\n"
        "character add Novak --player Ben"
    )
    return gm


@pytest.mark.parametrize(
    ("typed", "name"), [("ZOË", "Zoë"), ("zoe\u0308", "Zoë"), ("z", "Zoë"), ("nova", "Nova")]
)
def test_a_name_matches_in_any_case_or_form_and_by_unique_prefix(cast, typed, name):
    assert cast.json(f"sheet {typed}")["name"] == name


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll Nov 5", "could be Nova or Novak"),
        ("roll Zooë 5", "Did you mean Zoë?"),
        ("roll '' 5", "no character called"),
        ("character add NOVA --player X", "already a character called Nova"),
        ("character rename Zoë novak", "already a character called Novak"),
        ("character add 'A\x1b[2J' --player X", "control character"),
        ("character add 'A\u202eB' --player X", "control character"),
        ("character add ' \u200b' --player X", "is empty"),
        (f"character add {'A' * 101} --player X", "over 100 characters"),
        ("roll Nova 5 --note 'a\x07'", "control character"),
        ("roll Nova 5 --on 2199-01-01", "in the future"),
        ("roll Nova 5 --on 03/04/2026", "day-first or month-first"),
        ("roll Nova 5 --on 2026-02-30", "not a date"),
        ("session add Nova nova", "once"),
        ("session add Nova --guests -1", "0 or more"),
        ("character return Nova", "not retired"),
        ("grant Nova 5", "needs a reason"),
        ("grant Nova 0 --reason r", "changes nothing"),
        ("grant Nova 9999999999 --reason r", "cannot be stored"),
        ("rules set stunt.fe -1 --from 2026-01", "could be"),
        ("rules set stunt.fee -1 --from 2026-01", "whole number from 0"),
        ("rules set stunt.fee 1.5 --from 2026-01", "whole number from 0"),
        ("rules set dice.poor_below nan --from 2026-01", "a number from 0"),
        ("rules set advance.power_divisor 0 --from 2026-01", "from 1"),
        ("rules set advance.limit rows --from 2026-01", "steps or column"),
        ("rules set guarantee.enabled maybe --from 2026-01", "true or false"),
        ("rules set bell_curve.behind 1,10 --from 2026-01", "3 whole numbers"),
        ("rules set bell_curve.behind 9,5,20 --from 2026-01", "rising order"),
    ],
)
def test_bad_input_is_refused(cast, line, cause):
    assert cause in cast.refused(line)


def test_a_character_is_there_from_the_start_only_before_the_first_session(cast):
    cast.script("session add Nova --on 1999-01-01\ncharacter add Late --player X")
    assert set(cast.standings("--as-of 1950-01")) == {"Zoë", "Nova", "Novak"}
    assert "Late had not joined" in cast.refused("roll Late 5 --on 2026-01-01")
    assert "Late had not joined" in cast.refused("sheet Late --as-of 2026-01")


def test_a_rename_loses_nothing(cast):
    cast.script(
        "roll Zoë 40 --on 2026-01-05\ncharacter rename Zoë Storm --on 2026-02-01\n"
        "roll Storm 20 --on 2026-01-06"
    )
    assert cast.json("sheet Zoë")["name"] == "Storm"
    assert cast.json("sheet Storm --as-of 2026-01")["name"] == "Zoë"
    assert (cast.standings()["Storm"], cast.dice()) == ((9, 0), {"Ana": (2, 60)})


def test_rolls_stay_with_the_player_who_made_them(cast):
    cast.script("roll Zoë 10\ncharacter handover Zoë --player BEN\nroll Zoë 20\nroll Nova 30")
    assert cast.dice() == {"Ana": (1, 10), "Ben": (2, 50)}


def test_a_retired_character_cannot_play_roll_or_spend_until_they_return(cast):
    cast.script("character retire Zoë\nroll Zoë 5", "--on 2026-01-05")
    for line in "session add Zoë", "roll Zoë 5", "buy Zoë contact X", "character retire Zoë":
        assert "retired" in cast.refused(line)
    assert cast.json("standings")["characters"][-1]["retired"]
    cast.script("roll Zoë 7\ncharacter return Zoë", "--on 2026-02-01")
    assert cast.dice() == {"Ana": (2, 12)}


def test_a_grant_moves_net_worth_unless_told_not_to(cast):
    cast.script("grant Nova -5\ngrant Novak 3 --no-net-worth", "--reason ruling")
    assert cast.standings() == {"Zoë": (9, 0), "Nova": (-5, -5), "Novak": (3, 0)}


def test_a_house_rule_holds_from_the_first_moment_of_its_month_which_may_be_to_come(cast):
    cast("buy Zoë contact X --on 2026-02-01")
    cast.script(
        "rules set friends.contact 2 --from 2026-02\nrules set friends.contact 1 --from 2199-01"
    )
    assert cast.standings()["Zoë"] == (7, 0)
    assert cast.cost("buy Zoë contact Y") == 2
    prices = [
        cast.json(f"rules show {options}")["rules"]["friends.contact"]
        for options in ("--as-of 2026-01", "", "--as-of 2199-01")
    ]
    assert prices == [5, 2, 1]
    assert len(cast.json("rules show")["house_rules"]) == 2


def test_a_name_means_whoever_had_it_on_the_date_asked_about(cast):
    cast.script(
        "character rename Zoë Storm --on 2026-02-01\ncharacter add Zoë --player New --on 2026-03-01"
    )
    found = [cast.json(f"sheet Zoë {when}")["player"] for when in ("--as-of 2026-01", "")]
    assert found == ["Ana", "New"]
