import gzip
import re
from datetime import date
from pathlib import Path

import pytest

from plotledger.ledger import Ledger
from plotledger.web.publish import write_site
from tests.published import dead_links, everything, page, text, words
from tests.running import GM
from tests.web.playing import Clock

CORRECTION = "roll Nova 19 --replaces 32 --reason 'Digits swapped'"


def standings(name):
    rows = page(name).xpath("//table[@class='standings']/tbody/tr")
    return {row.findtext(".//bdi"): tuple(int(words(cell)) for cell in row[1:3]) for row in rows}


def links(name, label):
    return [a.get("href") for a in page(name).iter("a") if label in words(a)]


def test_each_month_has_the_figures_of_the_command_line(sample):
    sample(CORRECTION)
    sample("publish site")
    assert standings("index") == sample.standings()
    for month in "2026-01", "2026-02":
        assert standings(f"months-{month}") == sample.standings(f"--as-of {month}")
        rows = page(f"months-{month}").xpath("//*[@id='amounts']//li")
        paid = {row.findtext(".//bdi"): int(words(row).split()[-1]) for row in rows}
        assert paid == sample.payouts(month)
    assert "Session 2, “" in text("months-2026-01")
    assert "482 ÷ 10 = 48.20" in text("characters-2-months-2026-01")
    assert dead_links() == []


def test_it_opens_on_today_with_the_last_payout_and_says_when_it_was_made(sample):
    sample("buy Nova advance Agility --on 2026-03-20")
    sample("month close 2026-03")
    with Ledger(sample.location, clock=Clock()) as ledger:
        made = ledger.now()
        write_site(ledger, Path("site"))
    first = text("index")
    assert re.match(rf"Published \w+ {made.day} {made:%b %Y} at \d\d:\d\d", first)
    assert "Mar payout" in first
    assert links("index", f"+{sample.payouts('2026-03')['Nova']}")[0].endswith("2026-03.html")
    assert "this month" not in text("characters-2")


def test_a_sheet_names_the_month_in_which_a_trait_can_rise_again(sample):
    sample("buy Nova advance Agility --on 2026-03-20")
    sample("publish site --as-of 2026-03-25")
    assert "from Apr 2026" in text("characters-2")


def test_a_restatement_leads_to_its_cause_and_that_to_all_its_effects(sample):
    sample(CORRECTION)
    sample("publish site")
    workings = "characters-2-months-2026-02"
    assert links(workings, "Restated by entry 93") == ["entries-72.html#v93"]
    assert links(workings, "Because of entry 91") == ["entries-32.html"]
    assert "Because of entry 91, which corrected entry 32" in text("entries-72")
    assert re.search("Nova rolled 91.*Nova rolled 19 ?Digits swapped", text("entries-32"))
    assert links("entries-32", "Tinker, Bell Curve: +1 became +2") == ["entries-72.html"]


def test_a_correction_outside_a_payout_has_its_reason_and_a_void_its_trace(sample):
    sample("buy Nova contact Mags --on 2026-03-20")
    sample("void 91 --reason 'She said no'")
    sample("roll Wren 5 --on 2026-03-20")
    sample("roll Wren 50 --replaces 93 --reason 'Dropped a nought'")
    sample("publish site")
    assert links("characters-2-statement", "the contact Mags") == ["entries-91.html"]
    assert "Struck out, and no longer counted" in text("characters-2-statement")
    for name in "seals", "months-2026-03":
        assert all(each in text(name) for each in ("She said no", "Dropped a nought", "Mags"))
    assert "She said no" in text("entries-91")


def test_every_seal_that_was_ever_printed_stays_listed(sample):
    lines = (
        "month close 2026-03",
        CORRECTION,
        "roll Nova 91 --replaces 32 --reason 'Right the first time'",
        "roll Nova 1 1 1 1 --on 2026-02-14 --reason 'From the chat log'",
    )
    printed = [re.search("Seal: .*", sample(line))[0] for line in lines]
    number = sample.json("dispute open Nova --month 2026-01 --text Why")["entries"][0]
    settled = sample.json(f"dispute settle {number} --reason Because")["seal"]
    sample("publish site")
    first = f"Seal: {sample.json('verify --known-at 90')['seal']}"
    listed = [words(code) for code in page("seals").iter("code")]
    assert listed == [f"Seal: {settled}", *reversed(printed), first]
    assert {first, printed[1]} <= {words(code) for code in page("months-2026-01").iter("code")}


def test_a_renamed_character_is_followed_and_told_from_a_newcomer(sample):
    sample("character rename Nova Supernova --on 2026-03-20")
    sample("character add Nova --player Finn --on 2026-03-21")
    sample("publish site")
    assert links("months-2026-01", "once Nova") == ["characters-2.html"]
    assert "Supernova" in standings("months-2026-01") and "Nova" not in standings("months-2026-01")
    assert "Supernova" in words(page("months-2026-01").xpath("//section[h2='Stunts']")[0])
    assert "Formerly Nova." in text("characters-2")
    assert "Not the earlier Nova, who is now Supernova." in text("characters-92")
    assert "now Supernova" in text("entries-2")
    assert "joined" in text("characters-92-charts") and "joined" not in text("characters-2-charts")


def test_a_chart_puts_each_figure_where_its_axis_says(sample):
    sample("grant Wren -90 --on 2026-03-20 --reason fine")
    sample("publish site")
    gap, worth, _ = page("characters-5-charts").xpath("//svg[@role='img']")
    months = [sample.standings(f"--as-of 2026-0{month}") for month in (1, 2, 3)]
    own = [each["Wren"][1] for each in months]
    leaders = [max(figure for _, figure in each.values()) for each in months]
    for chart, figures in (worth, own), (gap, list(map(int.__sub__, own, leaders, strict=True))):
        axis = chart.find("g[@class='axis y']")
        (low, bottom), *_, (high, top) = (
            (int(label.text), float(line.get("d").split()[1].partition("H")[0]))
            for line, label in zip(axis.iter("path"), axis.iter("text"), strict=True)
        )
        heights = map(float, re.findall(r" ([\d.]+)", chart.find("path[@class='line']").get("d")))
        assert [
            round(low + (high - low) * (bottom - y) / (bottom - top)) for y in heights
        ] == figures
        assert [int(each.text) for each in chart.findall("text[@class='figure']")] == figures[::-1]


def test_the_first_page_is_small_for_a_huge_cast_over_many_years(gm):
    names = [
        f"{number}" + "".join(chr(0x20000 + number * 97 + i) for i in range(95))
        for number in range(60)
    ]
    gm.script("\n".join(f"character add {name} --player {name}" for name in names))
    gm.script("\n".join(f"character retire {name}" for name in names[25:]), "--on 2021-01-01")
    gm.script(
        "\n".join(f"character rename {name} x{name}" for name in names[:25]), "--on 2024-01-01"
    )
    gm("publish site --as-of 2024-01")
    first = Path("site/index.html").read_bytes()
    assert len(first) < 100_000 and len(gzip.compress(first)) < 30_000
    assert len(standings("characters")) == 60
    assert links("index", "Earlier months") == ["pages/months.html"]


@pytest.fixture
def two_months(gm):
    gm("character add Ash --player Ana --balance 9")
    gm.script("session add Ash\nrate Ash --producer 3,3,3\nroll Ash 91", "--on 2026-01-10")
    gm("month close 2026-01")
    gm.script("session add Ash --title Spoiler\nrate Ash --producer 4,4,4", "--on 2026-02-10")
    gm("grant Ash 5 --reason Spoiler --on 2026-02-20")
    gm("month close 2026-02")
    return gm


def test_a_past_date_publishes_nothing_that_is_dated_later(two_months):
    two_months("character rename Ash Spoiler --on 2026-03-01")
    seal = two_months.json("publish site --as-of 2026-01")["seal"]
    assert seal == two_months.json("month show 2026-01")["seal"]
    assert GM("site/players.ledger").json("verify")["seal"] == seal
    assert standings("index") == two_months.standings("--as-of 2026-01")
    assert b"Spoiler" not in everything() and b"2026-02" not in everything()


def test_the_middle_of_a_month_has_no_preview_of_its_payout(two_months):
    two_months("publish site --as-of 2026-02-15")
    for name in "months-2026-02", "characters-2-months-2026-02":
        assert "still open" in text(name) and "Ratings" not in text(name)
    assert GM("site/players.ledger").json("verify")["entries"] == 8


def test_a_later_correction_is_in_the_pages_but_draws_nothing_later_into_the_copy(two_months):
    fixes = "grant Ash 6 --replaces 9\nrate Ash --session 1 --producer 2,2,2 --replaces 4"
    two_months.script(fixes, "--reason Typo")
    said = " ".join(two_months("publish site --as-of 2026-01").split())
    assert "copy ends at entry 6" in said and "cannot check them" in said
    assert standings("index") == two_months.standings("--as-of 2026-01")
    assert b"Spoiler" not in everything() and b"granted" not in everything()
    assert dead_links() == []


def test_both_ways_to_a_site_that_can_be_checked_are_given_and_work(two_months):
    two_months("grant Ash 2 --on 2026-01-20 --reason Late")
    said = " ".join(two_months("publish site --as-of 2026-01").split())
    assert "add --known-at 6," in said and "--known-at 11 in place of --as-of" in said
    for options, last in ("--as-of 2026-01 --known-at 6", "6"), ("--known-at 11", "11"):
        site = two_months.json(f"publish site {options}")
        assert site["copy_lacks"] == 0 and site["seal"].startswith(f"{last}-")
        assert page("index").find(".//main").get("data-known") == last
        assert (b"Spoiler" in everything()) == (last == "11")


def test_an_entry_that_moved_past_the_date_is_neither_told_of_nor_linked(two_months):
    two_months("award Ash dialog --quote First --on 2026-01-10 --reason Late")
    two_months("award Ash dialog --quote Spoiler --on 2026-02-10 --replaces 11 --reason Moved")
    two_months("publish site --as-of 2026-01")
    assert "Moved to a later date" in text("characters-2-months-2026-01")
    assert b"Spoiler" not in everything() and dead_links() == []
    two_months("publish site")
    assert "Its date was Sat 10 Jan 2026, and became Tue 10 Feb 2026." in text("entries-11")


def test_added_plot_is_no_correction_but_its_reason_hides_none(sample):
    sample("roll Nova 40 --trait Flight --spend 1 --on 2026-03-20")
    sample("roll Nova 40 --spend 2 --replaces 91 --reason 'Spent after the roll'")
    sample("publish site")
    assert "Entry 91" not in text("seals") and "corrected" not in text("entries-91")
    sample("roll Nova 90 --spend 3 --replaces 91 --reason 'Spent after the roll'")
    sample("publish site")
    assert "Entry 91 was corrected" in text("seals") and "corrected" in text("entries-91")


def test_a_late_entry_is_listed_though_it_restates_nothing(two_months):
    two_months("grant Ash -4 --on 2026-01-05 --reason Quietly")
    two_months("grant Ash 1 --on 2026-03-05 --reason Plainly")
    two_months("publish site")
    assert "Entry 11 was added late" in text("seals") and "Plainly" not in text("seals")


def test_a_new_campaign_and_a_date_before_any_play_have_a_whole_site(gm):
    gm("publish site")
    assert "Nobody has joined yet" in text("index")
    gm("character add Ash --player Ana")
    gm("roll Ash 5")
    gm(f"publish site --as-of {date(2001, 1, 1)}")
    assert standings("index") == {"Ash": (0, 0)}
    assert dead_links() == []
