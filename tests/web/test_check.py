"""The seal check, in Chromium."""

import random
import re
from pathlib import Path

import pytest

from plotledger.ledger.games import GAMES
from plotledger.web.rendering import CHECK_PAGE
from tests import histories, tampering
from tests.chat import unwrapped
from tests.running import GM

HONEST = "The seal holds"
CORRECTION = "roll Nova 19 --replaces 32 --reason 'Digits swapped'"


def posted(gm):
    """March's seal, as it is pasted from the chat."""
    return re.search("Seal: .*", gm("month close 2026-03"))[0]


def verdict(phone, pasted):
    phone.fill("The line from the chat", pasted)
    phone.page.evaluate("document.getElementById('verdict').replaceChildren()")
    phone.main.get_by_text("Check the book").click()
    return finding(phone)


def finding(phone):
    phone.page.locator("#verdict h2").filter(has_not_text="Checking").wait_for()
    return unwrapped(phone.page.inner_text("#verdict"))


@pytest.fixture
def check(standings):
    def opened(gm, edit=None):
        phone = standings(gm, edit)
        phone.tap("Check a seal")
        assert phone.page.input_value("#seal") == ""
        return phone

    return opened


@pytest.fixture
def own_file(screen):
    """The project's own check, far from any site."""
    phone = screen().open_file(CHECK_PAGE)

    def checked(pasted, *files):
        phone.page.reload()
        phone.fill("The line from the chat", pasted)
        phone.page.set_input_files("#files", files)
        return finding(phone)

    checked.phone = phone
    return checked


@pytest.mark.slow
def test_an_honest_book_passes_whether_or_not_it_was_corrected_since(sample, check):
    seal = posted(sample)
    said = verdict(check(sample), seal)
    assert said.startswith(HONEST) and "added since" not in said
    sample(CORRECTION)
    said = verdict(check(sample), seal)
    assert said.startswith(HONEST) and "4 entries have been added since" in said
    for name, (balance, net_worth) in sample.standings().items():
        assert f"{name} {balance} {net_worth}" in said


@pytest.mark.slow
def test_the_seal_is_found_in_whatever_was_copied(sample, own_file):
    seal, receipt = posted(sample), sample(CORRECTION)
    sample("publish site")
    for pasted in f"```\n{receipt}```", f"{seal[:40]}\n{seal[40:]}".upper(), f"{seal}\n{receipt}":
        assert own_file(pasted, "site/players.jsonl").startswith(HONEST)
    assert own_file(f"{seal[:-1]}\nAna", "site/players.jsonl").startswith(
        "That is not a whole seal"
    )
    one_wrong = f"{receipt}\n90-{'0' * 64}"
    assert own_file(one_wrong, "site/players.jsonl").startswith("The book has been rewritten")


def test_the_check_takes_a_close_as_it_was_posted(sample, check):
    sample.script("character add Moth --player Mo\naward Moth dialog", "--on 2026-03-20")
    message = sample("month close 2026-03 --chat")
    assert verdict(check(sample), message).startswith(HONEST)


def test_a_rewritten_book_fails(sample, check):
    seal = posted(sample)
    tampering.edit(sample.location, 32, b'"natural":91', b'"natural":90')
    tampering.rehash(sample.location)
    assert verdict(check(sample), seal).startswith("The book has been rewritten")


@pytest.mark.slow
def test_a_cut_book_fails(sample, check):
    seal = posted(sample)
    tampering.sql(sample.location, "DELETE FROM stored_events WHERE originator_version > 90")
    said = verdict(check(sample), seal)
    assert said.startswith("The book has been cut short") and "ends at entry 90" in said


@pytest.mark.slow
def test_a_page_whose_figures_alone_were_edited_fails(sample, check):
    seal, (balance, _) = posted(sample), sample.standings()["Nova"]
    phone = check(sample, lambda html: re.sub(r'("balance 2 ">)\d+', r"\g<1>99", html))
    said = verdict(phone, seal)
    assert said.startswith("A page does not match the book")
    assert f"balance as 99, where the book gives {balance}" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("index.html", r' data-figure="balance 2 ">\d+', ">99", "not from the book: “99”"),
        ("index.html", r'("balance 2 ">\d+</a>)', r"\g<1>0", "not from the book: “0”"),
        ("index.html", r"(?s)<tr>\s*<th scope=.row.*?</tr>", "", "leave out a figure"),
        ("pages/months-2026-01.html", r'(2 2026-01 Ratings">\+)11', r"\g<1>9", "Ratings as +9"),
        ("pages/characters-2-months-2026-01.html", r'(Dice">)0', r"\g<1>2", "Dice as 2"),
        ("index.html", r'("name 2">)Nova', r"\1Wren", "name as Wren"),
        ("index.html", r'data-known="91"', 'data-known="90"', "The pages are out of date"),
        ("pages/characters-2.html", r'("worth 2">)', r"\g<1>1", "net worth as 1"),
        ("pages/characters-2-statement.html", r'("change 2 #50">\+)12', r"\g<1>14", "as +14"),
        ("pages/months-2026-01.html", r'("paid 2 2026-01">\+)12', r"\g<1>14", "payout as +14"),
        ("pages/characters-3-months-2026-01.html", r'("paid 3 [-\d]+">\+)', r"\g<1>1", "as +112"),
    ],
)
def test_each_kind_of_edit_to_a_page_is_found(sample, screen, name, old, new, said):
    seal, path = posted(sample), Path("site", name)
    sample("publish site")
    edited, count = re.subn(old, new, path.read_text("utf-8"))
    assert count
    path.write_text(edited, "utf-8")
    phone = screen().open_file("site/check.html")
    assert said in verdict(phone, seal)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_it_adds_up_any_history_as_the_pages_do(game, screen):
    rng, messy = random.Random(5), GM("messy")
    histories.with_mistakes(messy, game, rng, histories.clean(GM("clean"), game, rng))
    messy("character rename Ash Alder --on 2025-02-10 --reason story")
    seal, phone = messy.json("publish site")["seal"], screen()
    phone.open_file("site/check.html")
    said = verdict(phone, seal)
    assert said.startswith(HONEST) and int(re.search(r"on (\d+) pages agree", said)[1]) > 20


@pytest.mark.slow
def test_a_site_of_a_past_date_is_not_taken_for_a_cut_book(gm, screen):
    gm("character add Ash --player Ana")
    gm.script("session add Ash\nrate Ash --producer 3,3,3", "--on 2026-01-03")
    gm("session add Ash --on 2026-02-01")
    seals = gm.json("month close 2026-01")["seal"], gm.json("publish site --as-of 2026-01")["seal"]
    phone = screen().open_file("site/check.html")
    for seal in seals:
        assert verdict(phone, seal).startswith("This site has only part of the book")
    assert verdict(phone, f"2-{'0' * 64}").startswith("The book has been rewritten")


@pytest.mark.slow
def test_the_projects_own_file_checks_any_players_export(sample, own_file):
    seal = posted(sample)
    sample("publish site")
    assert Path("site/check.html").read_bytes() == CHECK_PAGE.read_bytes()
    assert seal[-64:] not in CHECK_PAGE.read_text("utf-8")
    GM("site/players.ledger")("export mine.jsonl")
    assert "No page was compared" in own_file(seal, "mine.jsonl")
    assert "on 1 page agree" in own_file(seal, "mine.jsonl", "site/index.html")

    lines = Path("mine.jsonl").read_text("utf-8").splitlines()
    edited = [line.replace('"natural":91', '"natural":19') for line in lines]
    cases = [
        ("\ufeff" + "\r\n\r\n".join(lines), HONEST),
        ("\n".join(edited), "Entry 32 is not as it was written"),
        ("\n".join(lines[:40] + lines[41:]), "Entry 40 is not as it was written"),
        ("\n".join(lines[:-1]), "It stops at entry 90"),
        (sample("export -"), "That is the GM's backup"),
        ("", "That is not a players' export"),
    ]
    for content, said in cases:
        Path("other.jsonl").write_text(content, "utf-8", newline="")
        assert said in own_file(seal, "other.jsonl")
    assert "That is not a players' export" in own_file(seal, "site/players.ledger")


@pytest.mark.slow
def test_a_file_can_be_dropped_on_it(sample, own_file):
    seal, page = posted(sample), own_file.phone.page
    sample("publish site")
    own_file.phone.fill("The line from the chat", seal)
    make = "text => { const d = new DataTransfer(); d.items.add(new File([text], 'a')); return d }"
    dropped = page.evaluate_handle(make, Path("site/players.jsonl").read_text("utf-8"))
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    assert finding(own_file.phone).startswith(HONEST)


@pytest.mark.slow
def test_on_plain_http_it_says_how_to_get_the_file(screen):
    phone = screen()
    # The browser is handed the page, and asks no host for it.
    phone.page.route("**/*", lambda route: route.fulfill(path=CHECK_PAGE))
    phone.page.goto("http://table.invalid/check.html")
    phone.sees("It cannot run at this address")
    offered = phone.main.locator("a[download]:visible").all_inner_texts()
    assert offered == ["check.html", "players.jsonl"]
    assert not phone.page.is_visible("#seal")
