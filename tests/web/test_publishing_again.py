"""Publishing again keeps what it can, and leaves the very files that a first publishing would."""

import random
import shutil
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from plotledger.ledger import GAMES, Ledger, table
from plotledger.ledger.games.plot import commands as plot
from plotledger.web.publish import folder, program, write_site
from tests import histories
from tests.published import dead_links, files
from tests.running import GM

# After all that the tests write by the system's clock.
NOW = datetime.now(UTC) + timedelta(days=2)
# The histories end just before this day, so January and February are past months.
TODAY = "--on 2025-03-05"


def publish(gm, name="site", now=NOW, **when):
    with Ledger(gm.location, clock=lambda: now) as ledger:
        site = write_site(ledger, Path(name), **when)
    return site.pages, {each.relative_to(name): each.read_bytes() for each in files(name)}


def check_against_first(gm, **when):
    shutil.rmtree("first", ignore_errors=True)
    (count, again), (expected, first) = publish(gm, **when), publish(gm, "first", **when)
    assert [name for name in {*again, *first} if again.get(name) != first.get(name)] == []
    assert count == expected


def old_entry(gm, rng):
    rows = gm.json("log --from 2025-01 --as-of 2025-02")["entries"]
    return rng.choice(rows)["number"]


# Each of these changes the campaign step by step, and yields how to publish after each step.


def corrections(gm, game, rng):
    for script in histories.changes(gm, game, rng, 3):
        if histories.attempt(gm, "batch - --again", script):
            yield {}


def renames(gm, game, rng):
    name = f"Name{rng.randrange(999)}"
    line = rng.choice([f"character rename Ash {name}", f"player rename PAsh {name}"])
    number = gm.json(f"{line} {TODAY}")["entries"][0]
    yield {}
    gm(f"void {number} --reason Slip")
    yield {}


def disputes(gm, game, rng):
    for about in "--month 2025-01", f"--entry {old_entry(gm, rng)}":
        number = gm.json(f"dispute open Birch {about} --text Why {TODAY}")["entries"][0]
        yield {}
    answer = gm.json(f"dispute settle {number} --reason Because {TODAY}")["entries"][0]
    yield {}
    gm(f"void {answer} --reason Slip")
    yield {}


def cast_changes(gm, game, rng):
    name = f"New{rng.randrange(999)}"
    gm(f"character add {name} --player {name} {histories.SHEETS[game]} --on 2025-02-03 --reason x")
    yield {}
    gm(f"character retire {name} {TODAY}")
    yield {}


def house_rules(gm, game, rng):
    rule = {"plot": "guarantee.minimum 9", "excelsior": "roll.opposed_dice 4"}
    start = rng.choice(["2025-02", "2099-01"])
    gm(f"rules set {rule.get(game, 'requests.advances true')} --from {start} --reason x")
    yield {}


def other_moments(gm, game, rng):
    yield {"as_of": date(2025, 2, 1) + timedelta(days=rng.randrange(35))}
    with Ledger(gm.location) as ledger:
        commit = ledger.book().entry(old_entry(gm, rng)).commit
    yield {"known_at": commit}


def lost_pages(gm, game, rng):
    for path in rng.sample(sorted(Path("site/pages").glob("*.html")), 3):
        path.unlink()
    yield {}


STEPS = renames, disputes, cast_changes, house_rules, other_moments, lost_pages


def play_and_publish(gm, game, rng, steps):
    histories.clean(gm, game, rng, days=63)
    publish(gm)
    for step in steps:
        for when in step(gm, game, rng):
            check_against_first(gm, **when)


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES)))
def test_whatever_happened_in_between(blank, seed, game):
    """Every game has corrections, and the other steps are dealt out among the games."""
    play_and_publish(blank, game, random.Random(seed), [corrections, *STEPS[seed :: len(GAMES)]])


@pytest.fixture
def rendered(monkeypatch):
    """The names of the pages that were rendered for the folder `site`."""
    names, write_page = set(), folder.Update.write_page

    def noting(update, name, *rest):
        if update.staging.parent.name == "site":
            names.add(Path(name).stem)
        write_page(update, name, *rest)

    monkeypatch.setattr(folder.Update, "write_page", noting)
    return names


@pytest.fixture
def two_years(gm):
    gm("character add Ash --player Ana --balance 90")
    for month in "2023-12", "2024-06", "2024-12":
        gm(f"roll Ash 5 --trait Agility --spend 1 --on {month}-10")
    publish(gm)
    return gm


def test_more_play_renders_no_earlier_month_or_year(two_years, rendered):
    two_years("grant Ash 1 --on 2025-01-10 --reason More")
    check_against_first(two_years, now=NOW + timedelta(days=30))
    assert {name for name in rendered if "202" in name} == {
        *("days-2024-12-10", "months-2024-12", "characters-2-months-2024-12"),
        *("days-2025-01-10", "months-2025-01", "characters-2-months-2025-01"),
        *("characters-2-statement-2024", "characters-2-statement-2025"),
    }
    two_years("character add Birch --player Ben --on 2025-01-11")
    rendered.clear()
    check_against_first(two_years)
    assert "months-2024-12" not in rendered and dead_links() == []


def test_an_old_request_follows_its_answer_and_what_that_granted(gm):
    gm("character add Ash --player Ana --balance 90")
    with Ledger(gm.location) as ledger:
        asking = table.Move(table.Seat("player", "Ana"), plot.buy_contact("Ash", "Mags"))
        request = ledger.write(asking).entries[0]
    with Ledger(gm.location, clock=lambda: NOW + timedelta(days=40)) as ledger:
        ledger.write(table.Approve(request.number))
    publish(gm, now=NOW + timedelta(days=41))
    with Ledger(gm.location, clock=lambda: NOW + timedelta(days=41)) as ledger:
        ledger.write(plot.buy_contact("Ash", "Meg"), replaces=5, reason="Misheard")
    check_against_first(gm, now=NOW + timedelta(days=42))
    assert "Meg" in Path("site/pages/entries-3.html").read_text("utf-8")


def test_an_entry_that_moved_is_followed_from_its_first_month(two_years):
    for month in "2024-07", "2024-12":
        two_years(f"roll Ash 5 --replaces 3 --on {month}-11 --reason Moved")
        check_against_first(two_years)
    two_years("void 3 --reason Never")
    check_against_first(two_years)


def test_retiring_and_returning_take_away_and_bring_back_old_months(two_years):
    two_years("session add Ash --on 2024-01-05")
    for line, day in ("retire", 20), ("return", 21):
        publish(two_years)
        two_years(f"character {line} Ash --on 2024-12-{day}")
        check_against_first(two_years)
        assert Path("site/pages/characters-2-months-2024-06.html").exists() == (line == "return")


def test_an_old_page_tells_of_no_restatement_after_the_date(sample):
    sample("roll Nova 19 --replaces 32 --reason Swapped")
    publish(sample)
    check_against_first(sample, as_of=date(2026, 2, 20))


def test_another_ledger_keeps_nothing(two_years):
    other = GM("other.ledger").start()
    other("character add Birch --player Ben --balance 90")
    for month in "2023-12", "2024-06", "2024-12":
        other(f"roll Birch 5 --on {month}-10")
    check_against_first(other)


def test_a_changed_program_keeps_nothing(two_years, rendered, monkeypatch):
    monkeypatch.setattr(program, "WEB", Path("program/web"))
    template = Path("program/web/templates/day.html")
    template.parent.mkdir(parents=True)
    for text in "One", "Two":
        template.write_text(text)
        rendered.clear()
        publish(two_years)
        assert {"entries-1", "months-2023-12", "characters-2-statement-2023"} <= rendered


def test_other_line_endings_an_edited_record_and_a_killed_run_leave_no_trace(two_years):
    page = Path("site/pages/months-2023-12.html")
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    Path("site/pages/days-2024-06-10.html").unlink()
    record = Path("site/pages/published.txt")
    lines = record.read_text().splitlines(keepends=True)
    record.write_text("".join(each for each in lines if "days-2024-06-10" not in each))
    shutil.copytree("site/pages", "site/.plotledger-killed.tmp/pages")
    check_against_first(two_years)


@pytest.mark.parametrize("moves", [1, 8, 30])
def test_a_run_that_was_cut_off_misleads_no_later_one(two_years, monkeypatch, moves):
    two_years("character rename Ash Elm --on 2024-12-20")
    replace, moved = Path.replace, []

    def failing(path, target):
        moved.append(path)
        if len(moved) > 1 + moves:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", failing)
        publish(two_years)
    check_against_first(two_years, known_at=5)
