import pytest

from plotledger.ledger import Ledger
from plotledger.ledger.games.plot import commands


def cast(gm, **sheets):
    gm.script(
        "\n".join(f"character add {name} --player P{name} {more}" for name, more in sheets.items())
    )


def close(gm, script, winner="A"):
    gm.script(f"{script}\nmonth close 2026-01 --random-choice {winner}", "--on 2026-01-10")
    return gm.payouts("2026-01", "lines")


def session(**ballots):
    rated = (f"rate {name} --producer {scores}" for name, scores in ballots.items())
    return "\n".join([f"session add {' '.join(ballots)}", *rated, ""])


def winners(lines, award):
    return {name for name, paid in lines.items() if award in paid}


@pytest.mark.parametrize(
    ("ballots", "averages"),
    [
        ("2,3,4", [3.5, 4.0, 4.5]),
        ("3,3,3 --peer 2,3,4 --peer 5,5,5", [3.7, 4.0, 4.5]),
        ("3,3,3 --peer 2,3,4", [3.3, 3.6, 4.0]),
        ("2,2,4 --peer 3,2,5 --peer 4,5,5", [3.7, 3.5, 5.0]),
    ],
    ids=[
        "no peers, no overrule",
        "only higher peers overrule",
        "a ballot is missing",
        "to the lowest peer, even 5",
    ],
)
def test_a_session_average_counts_the_overrule_and_rounds_down_to_a_tenth(gm, ballots, averages):
    cast(gm, A="", B="", C="")
    gm.script(f"session add A B C\nrate A --producer {ballots}")
    assert gm.json("month show --ballots")["ballots"][0]["averages"] == averages


ONE_VOTER = "session add A --guests 4\nrate A --producer 2,2,2 --peer 5,5,5"


@pytest.mark.parametrize(("rule", "paid"), [("", 12), ("--rule ratings.overrule=voters", 15)])
def test_one_voter_of_four_overrules_only_under_a_house_rule(blank, rule, paid):
    cast(blank.start(options=rule), A="")
    assert close(blank, ONE_VOTER)["A"]["Ratings"] == paid


def test_the_last_late_ballot_completes_an_overrule(gm):
    cast(gm, A="")
    close(gm, ONE_VOTER)
    gm("rate A --peer 5,5,5 --peer 5,5,5 --reason late")
    assert gm.payouts("2026-01", "ratings") == {"A": 13}
    gm("rate A --peer 5,5,5 --reason late")
    assert gm.payouts("2026-01", "ratings") == {"A": 15}


def test_the_close_says_which_ballots_were_missing(gm):
    cast(gm, A="", B="")
    gm.script(f"{ONE_VOTER}\n{session(B='3,3,3')}", "--on 2026-01-10")
    gm("session add A B --on 2026-02-10")
    missing = [{"session": 1, "character": "A", "producer": False, "peers": 3}]
    assert gm.json("month close 2026-01 --dry-run")["missing"] == missing
    for line in "month close 2026-01", "month show 2026-01":
        lacking = [each for each in gm(line).splitlines() if "lacks" in each]
        assert lacking == ["Session 1, A: lacks 3 peer ballots"]


def test_the_category_means_are_added_exactly(gm):
    cast(gm, A="")
    script = (
        "session add A --guests 3\nrate A --producer 4,4,4 --peer 1,1,1 --peer 1,1,1 --peer 1,3,3"
    )
    # 2.4 + 2.8 + 2.8, which floats would floor to 7.
    assert close(gm, script)["A"]["Ratings"] == 8


def test_ratings_plot_is_the_sum_of_the_means_over_sessions_rounded_down(gm):
    cast(gm, A="")
    assert close(gm, session(A="4,4,4") + session(A="2,2,3"))["A"]["Ratings"] == 12


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rate A --peer 6,3,3", "1 to 5, not 6"),
        ("rate A --peer 3,0,3", "1 to 5, not 0"),
        ("rate B --producer 3,3,5", "2 to 4, not 5"),
        ("rate B --producer 1,3,3", "2 to 4, not 1"),
        ("rate A --producer 3,3,3", "--replaces 7 --keep"),
        ("rate A --peer 3,3,3 --peer 3,3,3", "has 1 peer"),
        ("rate D --session 1 --peer 3,3,3", "did not play in session 1"),
        ("rate D --peer 3,3,3", "has played no session"),
        ("rate A --session 2 --peer 3,3,3", "no session 2"),
        ("rate A --peer 3,3", "three scores"),
        ("rate A", "needs a ballot"),
    ],
)
def test_a_ballot_outside_the_rules_is_refused(gm, line, cause):
    cast(gm, A="", B="", C="--player pb", D="")
    gm.script("session add A B C\nrate A --producer 3,3,3")
    assert cause in gm.refused(line)


def test_peer_ballots_add_up_to_the_other_players_and_the_guests(gm):
    cast(gm, A="", B="")
    gm.script("session add A B --guests 1\nrate A --peer 1,1,1\nrate A --peer 5,5,5")
    assert "has 2 peers" in gm.refused("rate A --peer 3,3,3")


@pytest.mark.parametrize(
    ("lead", "leader", "trailer"),
    [
        (0, 0, 0),
        (1, 0, 1),
        (9, 0, 1),
        (10, -1, 2),
        (19, -1, 2),
        (20, -2, 3),
        (29, -2, 3),
        (30, -3, 3),
    ],
)
def test_the_bell_curve_at_each_gap(gm, lead, leader, trailer):
    cast(gm, A=f"--net-worth {lead}", B="")
    close(gm, session(A="3,3,3", B="3,3,3"))
    assert gm.payouts("2026-01", "bell_curve") == {"A": leader, "B": trailer}


def test_tied_leaders_lose_nothing(gm):
    cast(gm, A="--net-worth 50", B="--net-worth 50", C="")
    close(gm, session(A="3,3,3", B="3,3,3", C="3,3,3"))
    assert gm.payouts("2026-01", "bell_curve") == {"A": 0, "B": 0, "C": 3}


@pytest.mark.parametrize(
    ("history", "bonus"),
    [
        ("", 2),
        ("rules set bell_curve.count_absent no --from 2026-01", 0),
        ("character retire B", 0),
        ("session add B\nrate B --producer 3,3,3\ncharacter retire B", 3),
    ],
    ids=["absent", "absent, by house rule", "retired", "retired after playing"],
)
def test_who_the_bell_curve_compares(gm, history, bonus):
    cast(gm, A="", B="--net-worth 22")
    assert close(gm, session(A="3,3,3") + history)["A"]["Bell Curve"] == bonus


@pytest.mark.parametrize(
    ("prior", "plot"),
    [
        ("9:9", 0),
        ("10:249", 3),
        ("10:250", 2),
        ("10:504", 2),
        ("10:505", 1),
        ("10:520", 1),
        ("10:521", 0),
        ("10:750", 0),
        ("10:751", -2),
    ],
)
def test_the_dice_adjustment_at_each_edge(gm, prior, plot):
    cast(gm, A=f"--prior-rolls {prior}")
    close(gm, session(A="3,3,3"))
    assert gm.payouts("2026-01", "dice") == {"A": plot}


@pytest.mark.parametrize(("prior", "plot"), [("10:249", 5), ("10:250", 2)])
def test_vindictive_dice_can_earn_both_adjustments(gm, prior, plot):
    cast(gm, A=f"--prior-rolls {prior}")
    close(gm, session(A="3,3,3") + "rules set dice.vindictive_stacks true --from 2026-01")
    assert gm.payouts("2026-01", "dice") == {"A": plot}


def test_dice_are_the_players_over_all_their_characters_and_up_to_the_months_end(gm):
    cast(gm, A="--prior-rolls 5:150", B="--player PA")
    close(
        gm,
        session(A="3,3,3", B="3,3,3")
        + "roll B 30 30 30 30 30\nroll A 100 100 100 100 100 --on 2026-02-01",
    )
    assert gm.payouts("2026-01", "dice") == {"A": 2, "B": 2}


@pytest.mark.parametrize(
    ("rule", "guarantee", "worth"),
    [
        ("", 2, 62),
        ("guarantee.enabled false", 0, 60),
        ("dice.magic -1", 1, 62),
        ("dice.magic 0", 0, 62),
    ],
)
def test_the_guarantee_makes_up_two_before_awards(gm, rule, guarantee, worth):
    cast(gm, A="--net-worth 60 --prior-rolls 10:900", B="")
    script = "session add A --guests 5\nrate A --producer 2,2,2" + " --peer 1,1,1" * 5
    lines = close(gm, script + (rule and f"\nrules set {rule} --from 2026-01"))
    assert lines["A"].get("Guarantee") == (guarantee or None)
    assert gm.standings()["A"] == (worth - 60 + 3, worth)


def test_producers_choice_ignores_the_overrule_and_ties_all_win(gm):
    cast(gm, A="", B="", C="")
    script = session(A="4,3,3", B="3,3,4", C="3,3,3 --peer 5,5,5") + session(A="3,4,3")
    lines = close(gm, script)
    assert winners(lines, "Producer's Choice") == {"A", "B"}
    assert winners(lines, "Player's Choice") == {"C"}


def test_players_choice_is_a_mean_of_session_means(gm):
    cast(gm, A="", B="", C="")
    first = session(
        A="3,3,3 --peer 2,2,2 --peer 2,2,2", B="3,3,3 --peer 3,3,4 --peer 3,3,4", C="3,3,3"
    )
    second = session(A="3,3,3 --peer 5,5,5", C="3,3,3") + session(A="3,3,3")
    assert winners(close(gm, first + second), "Player's Choice") == {"A"}


@pytest.mark.parametrize(
    ("quotes", "dialog", "commentary"),
    [
        ("A dialog, A dialog, B dialog", {"A", "B"}, set()),
        ("B commentary, A commentary, C commentary", set(), {"B", "C"}),
        ("A commentary, B dialog", {"B"}, set()),
        ("D dialog, D commentary, A commentary", set(), {"A"}),
    ],
    ids=["once each", "first for a player", "blocked by dialog", "an absent one blocks nothing"],
)
def test_quotables(gm, quotes, dialog, commentary):
    cast(gm, A="", B="--player PA", C="", D="--player PA")
    awards = "\n".join(f"award {quote}" for quote in quotes.split(", "))
    lines = close(gm, session(A="3,3,3", B="3,3,3", C="3,3,3") + awards)
    assert {
        name: paid["Quotable Dialog"] for name, paid in lines.items() if "Quotable Dialog" in paid
    } == dict.fromkeys(dialog, 2)
    assert winners(lines, "Quotable Commentary") == commentary


@pytest.mark.parametrize(("face", "winner"), [(1, "A"), (2, "C")])
def test_random_choice_is_drawn_among_those_who_played(gm, face, winner):
    cast(gm, A="", B="", C="")
    gm.script(session(A="3,3,3", C="3,3,3"), "--on 2026-01-10")
    with Ledger(gm.location, dice={2: face}.__getitem__) as ledger:
        ledger.write(commands.close_month("2026-01"))
    assert winners(gm.payouts("2026-01", "lines"), "Random Choice") == {winner}


def test_random_choice_is_drawn_again_only_if_the_winner_loses_their_session(gm):
    cast(gm, A="", B="")
    close(gm, session(A="3,3,3") + session(B="3,3,3"), winner="B")
    gm("rate A --producer 4,4,4 --replaces 5 --reason typo")
    assert winners(gm.payouts("2026-01", "lines"), "Random Choice") == {"B"}
    gm("void 6 7 --reason 'never played'")
    assert winners(gm.payouts("2026-01", "lines"), "Random Choice") == {"A"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("month close 2026-02", "2026-01 has sessions and is still open"),
        ("month close 2026-01 --random-choice B", "B did not play in 2026-01"),
        ("month close 2199-01", "is not over"),
        ("month close January", "not a month"),
    ],
)
def test_a_close_out_of_turn_is_refused(gm, line, cause):
    cast(gm, A="", B="")
    gm.script(session(A="3,3,3"), "--on 2026-01-10")
    assert cause in gm.refused(line)


def test_a_month_closes_once_and_closes_the_empty_months_before_it(gm):
    gm("month close 2026-03")
    assert "already closed" in gm.refused("month close 2026-03")
    assert "already closed" in gm.refused("month close 2026-02 --reason again")
    assert gm.json("month show 2026-01")["closed"]
    assert gm.json("month show")["month"] == "2026-03"


def test_the_preview_lists_what_is_missing_and_leaves_out_what_it_must(gm):
    cast(gm, A="", B="", C="")
    gm.script(
        session(A="4,4,4")
        + "session add A B\nrate A --peer 1,1,1\nrate B --producer 3,3,3\naward C dialog",
        "--on 2026-01-10",
    )
    month = gm.json("month show")
    assert (month["month"], month["closed"]) == ("2026-01", False)
    assert month["missing"] == [
        {"session": 2, "character": "A", "producer": True, "peers": 0},
        {"session": 2, "character": "B", "producer": False, "peers": 1},
    ]
    assert gm.payouts("", "lines")["A"] == {"Ratings": 13, "Bell Curve": 0, "Producer's Choice": 1}
    assert "C's quotable pays nothing" in gm("month show")
    assert "ballot for A in session 2" in gm.refused("month close 2026-01")


def test_a_payout_can_be_spent_from_the_first_of_the_next_month(gm):
    cast(gm, A="")
    close(gm, session(A="3,3,3"))
    assert "5 short" in gm.refused("buy A contact X --on 2026-01-31 --reason late")
    assert gm.cost("buy A contact X --on 2026-02-01") == 5


def test_a_past_month_keeps_the_rules_that_it_had(sample):
    before = sample.payouts("2026-02")
    sample("rules set awards.dialog 9 --from 2026-03")
    assert sample.payouts("2026-02") == before
    assert sample.payouts("2026-03", "lines")["Wren"]["Quotable Dialog"] == 9
    assert sample.json("replay 2026-01")["ok"]
