import html

import pytest

from tests import published
from tests.chat import checked_messages, unwrapped

FIX = "roll Nova 19 --replaces 32 --reason 'Digits swapped'"


def numbers(gm, options):
    return [row["number"] for row in gm.json(f"log {options}")["entries"]]


def test_explain_adds_up_to_the_payout_and_cites_its_entries(sample):
    for month in "2026-01", "2026-02", "2026-03":
        for who, total in sample.payouts(month).items():
            assert sample.json(f"explain {who} {month}")["total"] == total
    lines = {line["line"]: line for line in sample.json("explain Nova 2026-01")["lines"]}
    assert lines["Ratings"]["entries"] == [7, 27]
    assert lines["Dice"]["entries"] == [10, 11, 12, 13, 14, 24, 31, 32, 33, 34]
    assert "554 ÷ 10 = 55.40" in lines["Dice"]["arithmetic"]
    assert "no session" in sample("explain Basalt 2026-02")


def test_explain_gives_the_private_means_only_under_ballots(sample):
    lines = {line["line"]: line for line in sample.json("explain Nova 2026-01 --ballots")["lines"]}
    assert lines["Ratings"]["arithmetic"] == "3.9 + 3.65 + 4.05 = 11.60."
    assert "Nova's mean is 3.17" in lines["Producer's Choice"]["arithmetic"]
    assert "Nova's mean is 3.67" in lines["Player's Choice"]["arithmetic"]


def test_explain_shows_the_guarantee(gm):
    gm("rules set guarantee.minimum 20 --from 2026-01")
    gm.script(
        "character add A --player P\nsession add A\nrate A --producer 3,3,3", "--on 2026-01-05"
    )
    line = next(
        line for line in gm.json("explain A 2026-01")["lines"] if line["line"] == "Guarantee"
    )
    assert (line["amount"], line["arithmetic"]) == (8, "20 − 12.")


def test_a_month_is_closed_as_of_its_last_day_and_not_before(sample):
    found = [sample.json(f"month show 2026-01 --as-of 2026-01-{day}") for day in (30, 31)]
    actual = [(each["closed"], bool(each["seal"])) for each in found]
    assert actual == [(False, False), (True, True)]
    assert sample.json("month show --as-of 2025-06-15")["month"] == "2025-06"


def test_explain_shows_what_was_paid_then_and_what_changed_it(sample):
    sample(FIX)
    found = sample.json("explain Tinker 2026-02")
    assert (found["paid_then"], found["total"]) == (18, 19)
    [restated] = found["restatements"]
    assert (restated["entry"], restated["reason"], restated["causes"]) == (
        93,
        "Digits swapped",
        [91],
    )
    assert restated["changes"] == [
        {"character": "Tinker", "line": "Bell Curve", "was": 1, "now": 2}
    ]
    assert sample.json("explain Tinker 2026-02 --known-at 90")["total"] == 18
    assert "Restated by entry 93 (Digits swapped)" in sample("month show 2026-02")


def test_the_log_filters_and_says_what_became_of_each_entry(sample):
    sample(FIX)
    sample("void 79 --reason duplicate")
    assert numbers(sample, "") == list(range(1, 95))
    assert numbers(sample, "--last 2") == [93, 94]
    found = numbers(sample, "--character nova --kind roll --from 2026-01-24 --to 2026-01")
    assert found == [31, 32, 33, 34, 91]
    assert numbers(sample, "--kind purchase --month 2026-02") == [51, 52]
    assert numbers(sample, "--text KRAKEN") == [71]
    assert numbers(sample, "--character Nova --kind void") == [94]
    rows = sample.json("log")["entries"]
    fates = {
        row["number"]: (row["status"], row["superseded_by"])
        for row in rows
        if row["status"] != "live"
    }
    assert fates == {
        32: ("replaced", 91),
        50: ("restated", 92),
        72: ("restated", 93),
        79: ("voided", 94),
    }
    assert "[VOIDED by 94]" in sample("log")


def test_replay_ends_at_the_standings_of_its_month(sample):
    totals = sample.json("replay 2026-01")["entries"][-1]["totals"]
    found = {who: tuple(each.values()) for who, each in totals.items()}
    assert found == sample.standings("--as-of 2026-01")


def test_diff_compares_two_dates_or_two_states_of_knowledge(sample):
    found = sample.json("diff 2026-01 2026-02-01")
    actual = [tuple(each.values()) for each in found["changes"]]
    assert actual == [("Nova", "Balance", 35, 29), ("Nova", "Agility", 15, 16)]
    assert [(each["entry"], each["change"]) for each in found["entries"]] == [(51, "added")]
    sample.script(f"{FIX}\nvoid 71 --reason r")
    found = sample.json("diff 90 --as-of 2026-02")
    actual = {each["entry"]: each["change"] for each in found["entries"]}
    assert actual == {32: "replaced", 50: "restated", 71: "removed", 72: "restated"}


def test_dice_give_the_band_its_distance_and_the_chance_for_fair_dice(gm):
    gm.script(
        "character add A --player P --prior-rolls 98:4400\nroll A 1 --on 2026-01-01\n"
        "roll A 99 --on 2026-03-01"
    )
    found = gm.json("dice p")
    row = found["players"][0]
    actual = (row["mean"], row["band"], row["next_band"], row["distance"])
    assert actual == (45, "Rolling Poorly", "Mean Value", 5.5)
    # 549.5 from the expected sum, whose standard deviation is 288.66.
    assert row["chance"] == pytest.approx(0.057, abs=0.0005)
    assert found["histogram"] == [1, 0, 0, 0, 0, 0, 0, 0, 0, 1]
    actual = [(each["month"], each["cumulative_count"]) for each in found["months"]][-1]
    assert actual == ("2026-03", 100)
    assert "1 time in 18" in gm("dice")


@pytest.mark.parametrize(
    ("prior", "shown"),
    [
        ("1000:50499", "50.499  Rolling Poorly  Mean Value (+0.00)"),
        ("10:100", "Rolling Poorly (+15.00)"),
        ("10:800", "No adjustment (-5.00)"),
        ("9:400", "needs 1 more roll"),
    ],
)
def test_a_mean_is_never_shown_on_an_edge_that_it_is_not_on(gm, prior, shown):
    gm(f"character add A --player P --prior-rolls {prior}")
    assert shown in gm("dice")


def test_a_replacement_names_what_it_drops_and_gains(sample):
    fix = "rate Nova --producer 2,2,2 --replaces 75 --reason r"
    assert "no longer has: 3 peer ballots" in sample(f"{fix} --drop peers --dry-run")
    assert "no longer has" not in sample(fix)
    receipt = sample("character add --ability Strength=50 --replaces 3 --reason r")
    assert "It no longer has: abilities Strength 40.\nIt now has: abilities Strength 50." in receipt


def test_json_that_is_not_streamed_is_one_line(sample):
    for line in "standings", "statement Nova", "month show", "roll Nova 5 6":
        assert sample(f"{line} --json").count("\n") == 1


def test_chat_messages_fit_discord_and_ping_nobody(gm):
    gm.script(
        "character add '@everyone ```' --player '<@123>'\n"
        + f"grant @ 1 --reason '@here {'😀' * 900}'\n" * 5
    )
    for line in "standings", "statement @", "month show":
        checked_messages(gm(f"{line} --chat"))
    assert gm("statement @ --chat").count("😀") == 4500


@pytest.mark.parametrize(
    ("awards", "who", "why"),
    [
        ("Nova commentary, Nova dialog", "Nova", "Ana wins Quotable Dialog with Nova, which rules"),
        ("Moth dialog, Nova commentary", "Nova", "Ana wins Quotable Dialog with Moth, which rules"),
        ("Moth commentary, Nova commentary", "Nova", "first counts, and Ana's was for Moth"),
        ("Nova commentary, Nova commentary", "Nova", "2 entries for Quotable Commentary, and only"),
        ("Nova dialog, Nova dialog", "Nova", "2 entries for Quotable Dialog, and only the first"),
        ("Wisp dialog, Nova commentary", "Wisp", "Wisp's quotable pays nothing without a session"),
    ],
)
def test_a_quotable_that_pays_nothing_says_why(gm, awards, who, why):
    lines = [f"character add {name} --player Ana" for name in ("Nova", "Moth", "Wisp")]
    lines += "session add Nova Moth", "rate Nova --producer 3,3,3", "rate Moth --producer 3,3,3"
    gm.script(
        "\n".join([*lines, *(f"award {each}" for each in awards.split(", "))]), "--on 2026-03-14"
    )
    asked = f"explain {who} 2026-03", "month show 2026-03"
    shown = list(map(gm, asked))
    gm("month close 2026-03")
    shown += map(gm, asked)
    assert [why in unwrapped(each) for each in shown] == [True] * 4
    assert [
        line
        for line in gm.json(asked[0])["lines"]
        if "Quotable" in line["line"] and "nobody" in line["arithmetic"]
    ] == []
    assert len(gm.json(asked[1])["unpaid_quotables"]) == 1
    gm("publish site")
    assert why in html.unescape(published.everything().decode(errors="replace"))


def test_only_a_changed_rule_is_marked_as_a_house_rule(gm):
    gm("rules set bell_curve.behind 1,5,20 --from 2026-01")
    marked = [line for line in gm("rules show").splitlines() if "(house rule)" in line]
    assert marked == ["bell_curve.behind = 1,5,20 (house rule)"]
