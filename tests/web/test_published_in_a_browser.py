"""The pages that the live and the published site share, on a phone."""

from pathlib import Path

import pytest

from plotledger.ledger.games import GAMES

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)></script><i>{{7*7}}&amp;"
LONG = "W" * 100


@pytest.mark.parametrize("script", [True, False])
def test_four_taps_lead_to_the_mistyped_roll_behind_a_payout(sample, standings, script):
    phone = standings(sample, java_script_enabled=script)
    phone.tap("Jan", "Nova")
    dice = phone.main.locator("section", has_text="554 ÷ 10")
    dice.get_by_text("10 entries behind it").click()
    with phone.next_page():
        dice.get_by_text("91").click()
    phone.sees("Entry 32, written by gm")


def test_a_month_outlasts_a_reload_and_back_and_can_be_sent(sample, standings):
    phone = standings(sample, java_script_enabled=False)
    phone.tap("Jan")
    address = phone.page.url
    phone.page.reload()
    phone.tap("February 2026")
    phone.page.go_back()
    assert phone.page.title().startswith("January 2026")
    other = phone.page.context.new_page()
    other.goto(address)
    assert other.inner_text("main") == phone.main.inner_text()


def every_page(phone):
    """One of each kind, with all of it unfolded."""
    seen = set()
    for path in sorted(Path("site").rglob("*.html")):
        kind = "".join(filter(str.isalpha, path.name))
        if kind not in seen and path.name != "players.html":
            seen.add(kind)
            phone.open_file(path)
            phone.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            yield path.name


def sticks_out(phone):
    return phone.page.evaluate(
        """[...document.querySelectorAll('main *')]
        .filter(e => e.getBoundingClientRect().right > 360).map(e => e.outerHTML.slice(0, 80))"""
    )


def test_markup_stays_text_and_long_names_leave_the_figures_in_sight(blank, screen):
    blank(f"init '{MARKUP}' --timezone UTC")
    blank(f"character add '{MARKUP}' --player '{MARKUP}' --power '{MARKUP}=4' --balance 50")
    blank(f"character add {LONG} --player {LONG} --balance 123456")
    script = (
        f"session add '<' WW --title '{MARKUP}'\n"
        "rate '<' --producer 3,3,3\nrate WW --producer 4,4,4\n"
        f"roll '<' 5 --trait '<'\naward '<' dialog --quote '{MARKUP}'\nmonth close 2026-01"
    )
    blank.script(script, "--on 2026-01-05")
    blank(f"rate WW --producer 2,2,2 --replaces 6 --reason '{MARKUP}'")
    blank(f"void 8 --reason '{MARKUP}'")
    blank(f"dispute open WW --month 2026-01 --text '{MARKUP}'")
    blank("publish site")
    phone = screen()
    for name in every_page(phone):
        assert phone.page.locator("img, i:not(.mark)").count() == 0, name
        assert name == "check.html" or phone.page.title().endswith(MARKUP)
        assert sticks_out(phone) == [], name


@pytest.mark.parametrize("game", GAMES)
def test_each_games_pages_fit_a_phone(blank, screen, game):
    blank.sample(game)("publish site")
    phone = screen()
    assert [name for name in every_page(phone) if sticks_out(phone)] == []


def test_right_to_left_names_keep_their_places_in_a_sentence(gm, screen):
    names = "שרה", "דוד לוי", "ليلى"
    for name in names:
        gm(f"character add '{name}' --player '{name}'")
    gm(f"session add {' '.join(map(repr, names))} --on 2026-01-05")
    gm("publish site")
    phone = screen()
    phone.page.set_viewport_size({"width": 900, "height": 700})
    phone.open_file("site/pages/days-2026-01-05.html")
    places = [phone.main.get_by_text(name, exact=True).bounding_box()["x"] for name in names]
    assert places == sorted(places)


def test_keyboard_focus_is_never_under_the_bar(sample, screen):
    sample("publish site")
    phone = screen().open_file("site/pages/days-2026-01-24.html")
    is_seen = """() => {
        const focused = document.activeElement, box = focused.getBoundingClientRect();
        const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return focused === document.body || focused.contains(top);
    }"""
    for key in ["Tab"] * 30 + ["Shift+Tab"] * 28:
        phone.page.keyboard.press(key)
        assert phone.page.evaluate(is_seen)
