import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from plotledger.ledger.games import GAMES
from tests.running import GM

MARKUP = "<img src=x onerror=alert(1)></script><b>{{7*7}}&amp;"


@pytest.fixture
def visit(browser):
    page, events = browser.new_page(viewport={"width": 360, "height": 700}), []
    for event in "console", "pageerror", "dialog":
        page.on(event, lambda what: events.append(what))
    page.on("request", lambda request: request.url.endswith("index.html") or events.append(request))

    def opened(gm):
        gm("publish site")
        page.goto(Path("site/index.html").absolute().as_uri())
        for summary in page.locator("summary").all():
            summary.click()
        return page

    yield opened
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.close()
    assert events == []


def rows(page, selector):
    return [
        row.split("\t") for row in page.locator(f"{selector} tbody tr:visible").all_inner_texts()
    ]


def test_the_picked_month_shows_the_figures_of_the_command_line(sample, visit):
    sample("roll Nova 19 --replaces 32 --reason 'Digits swapped'")
    page = visit(sample)
    for month in "2026-02", "2026-01":
        page.select_option("#month", month)
        standings = sample.standings(f"--as-of {month}")
        assert {row[0]: (int(row[2]), int(row[3])) for row in rows(page, "#standings")} == standings
        assert {row[0]: int(row[-1]) for row in rows(page, "#payouts")} == sample.payouts(month)
        assert {row[0]: int(row[1]) for row in rows(page, "#dice")} == {
            who: count for who, (count, _) in sample.dice(f"--as-of {month}").items()
        }
        assert [int(row[4]) for row in rows(page, "#stunts")] == [
            each["attempts"] for each in sample.json(f"stunts --as-of {month}")["stunts"]
        ]
        found = tuple(map(int, rows(page, ".character:first-of-type .statement")[-1][3:5]))
        assert found == standings["Nova"]
        assert rows(page, "#standings + .chart")[-1][:2] == [month, str(standings["Nova"][1])]
        assert "Digits swapped" in page.inner_text("#payouts")
    assert sample.json("verify")["seal"] in page.inner_text("#seal")


def test_names_and_quotes_full_of_markup_stay_text(blank, visit):
    blank(f"init '{MARKUP}' --timezone UTC")
    blank(f"character add '{MARKUP}' --player '{MARKUP}' --power '{MARKUP}=4'")
    script = (
        f"session add '<'\nrate '<' --producer 3,3,3\nroll '<' 5\n"
        f"award '<' dialog --quote '{MARKUP}'\nmonth close 2026-01"
    )
    blank.script(script, "--on 2026-01-05")
    page = visit(blank)
    assert page.title() == rows(page, "#standings")[0][0] == MARKUP
    assert f"“{MARKUP}”" in page.inner_text("#payouts")
    assert page.locator("img, b").count() == 0


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_the_sections_that_apply(blank, visit, game):
    page = visit(blank.sample(game))
    sections = {"plot": ["payouts", "stunts", "dice"], "excelsior": ["dice"]}.get(game, [])
    found = [each.get_attribute("id") for each in page.locator("section[id]").all()]
    assert found == ["standings", *sections, "characters", "seal"]
    assert {
        row[0]: (int(row[2]), int(row[3])) for row in rows(page, "#standings")
    } == blank.standings()


def test_publishing_again_replaces_only_its_two_files(gm):
    gm("publish site")
    Path("site/notes.txt").write_text("Mine")
    gm("character add A --player P")
    seal = gm.json("publish site")["seal"]
    found = sorted(path.name for path in Path("site").iterdir())
    assert found == ["index.html", "notes.txt", "players.ledger"]
    assert GM("site/players.ledger").json("verify")["seal"] == seal


@pytest.mark.parametrize("put", [shutil.copy, os.link, lambda old, new: Path(new).symlink_to(old)])
def test_a_campaigns_own_ledger_is_never_replaced(gm, put):
    put(gm.location, "players.ledger")
    assert "Choose another folder" in gm.refused("publish .")
    assert not Path("index.html").exists()


@pytest.mark.parametrize("name", ["index.html", "players.ledger"])
@pytest.mark.parametrize("change", ["written by hand", "edited", "a folder", "a broken link"])
def test_a_file_that_publish_did_not_write_is_never_replaced(gm, name, change):
    gm("publish site")
    path = Path("site", name)
    edited = b"Mine" + path.read_bytes()
    path.unlink()
    if change == "a folder":
        path.mkdir()
    elif change == "a broken link":
        path.symlink_to("elsewhere")
    else:
        path.write_bytes(edited if change == "edited" else b"<h1>Our plotledger campaign</h1>")
    before = {each: each.lstat().st_ino for each in Path("site").iterdir()}
    assert f"{path} is not as it was published" in gm.refused("publish site")
    assert {each: each.lstat().st_ino for each in Path("site").iterdir()} == before


def test_a_page_is_known_from_the_first_release_and_with_windows_line_endings(gm):
    page = Path("site/index.html")
    page.parent.mkdir()
    shutil.copyfile(Path(__file__).parents[1] / "format1/index.html", page)
    gm("publish site")
    page.write_text(page.read_text("utf-8"), "utf-8", newline="\r\n")
    assert gm.json("publish site")["seal"] in page.read_text("utf-8")


def test_a_chart_puts_each_figure_where_its_axis_says(sample):
    sample("grant Wren -90 --on 2026-03-20 --reason fine")
    sample("publish site")
    charts = re.findall(
        r"<svg [^>]*role=.*?</svg>", Path("site/index.html").read_text("utf-8"), re.S
    )
    worth, _ = map(ElementTree.fromstring, charts)
    axis = worth.find("g[@class='axis y']")
    (low, bottom), *_, (high, top) = (
        (int(label.text), float(line.get("d").split()[1].partition("H")[0]))
        for line, label in zip(axis.findall("path"), axis.findall("text"), strict=True)
    )
    ends = [float(line.get("points").split()[-1].split(",")[1]) for line in worth.iter("polyline")]
    read = [round(low + (high - low) * (bottom - y) / (bottom - top)) for y in ends]
    assert sorted(read) == sorted(net_worth for _, net_worth in sample.standings().values())
