"""What is posted, and what never is."""

import re
import shutil
from pathlib import Path

import pytest

from plotledger.ledger import GAMES, SAMPLES, Ledger, commands
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.table.announcing.messages import LEFT_OUT, MOST_MESSAGES, messages
from plotledger.ledger.write import writer
from tests.chat import checked_messages, unwrapped
from tests.running import GM
from tests.voting import seat, votes

CLOSE = "month close 2026-03 --random-choice Nova"
CORRECTION = "roll Nova 19 --replaces 32 --reason 'Digits swapped'"


def seal_line(post):
    return post.splitlines()[-1]


def test_the_first_run_posts_only_the_latest_seal(sample, discord):
    [post] = discord.news(sample)
    assert "This is the book's seal so far" in post
    assert seal_line(post) == f"Seal: {sample.json('verify')['seal']}"
    assert discord.news(sample) == []


def test_each_commit_is_told_as_the_book_then_stood(begun, discord):
    printed = [seal_line(begun(line)) for line in (CLOSE, CORRECTION)]
    begun("character rename Nova Supernova")
    close, correction = discord.news(begun)
    assert [seal_line(close), seal_line(correction)] == printed
    assert "2026-03 is closed" in close
    for name, total in begun.payouts("2026-03 --known-at 91").items():
        assert f"\n{name} +{total} (Ratings " in close
    for words in "Nova rolled 19", "Nova rolled 91", "Reason: Digits swapped", "In all: Nova gains":
        assert words in unwrapped(correction)
    checked_messages(f"{close}\n{correction}")


def test_a_late_transfer_and_a_corrected_one_are_told_with_both_sides(begun, discord):
    begun("transfer Basalt Wren 3 --on 2026-02-20 --reason 'A loan'")
    begun("transfer Basalt Wren 5 --replaces 91 --reason 'It was more'")
    late, corrected = map(unwrapped, discord.news(begun))
    assert "Basalt gave 3 to Wren" in late and "Reason: A loan" in late
    assert "In all: Basalt loses 2 and Wren gains 2." in corrected


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_its_corrections_and_rulings_posted(blank, discord, game):
    gm = blank.sample(game)
    discord.news(gm)
    tour = (SAMPLES / f"{game}-tour.txt").read_text("utf-8")
    who, entry = re.search(r"(?m)^\w+ (\w+) .*--replaces (\d+)", tour).groups()
    [number] = gm.json(f"dispute open {who} --entry {entry} --text 'Not so'")["entries"]
    lines = re.search("(?m)^.*--replaces.*", tour)[0], f"dispute settle {number} --reason Agreed"
    seals = [f"Seal: {gm.json(line)['seal']}" for line in lines]
    correction, ruling = posts = discord.news(gm)
    assert list(map(seal_line, posts)) == seals
    assert f"Replaces entry {entry}" in correction
    assert f"{who} disputed entry {entry}: “Not so” Ruling: Agreed It stood at" in unwrapped(ruling)
    checked_messages("\n".join(posts))


def test_plain_play_is_not_posted_and_costs_no_write(begun, discord):
    begun.script("roll Nova 5\ngrant Nova 3 --reason Gift\ndispute open Nova --entry 32 --text No")
    before = Path(begun.location).read_bytes()
    assert (discord.news(begun), Path(begun.location).read_bytes()) == ([], before)


def test_a_voided_character_is_still_named(begun, discord):
    begun("character add Moth --player Mo")
    begun("grant Moth 3 --reason Gift")
    begun("void 91 92 --reason 'Never came'")
    [post] = discord.news(begun)
    assert "Moth loses 3" in post


@pytest.mark.parametrize(
    ("then", "is_open"),
    [
        ("", True),
        (votes("GM", 3), True),
        ("rate Nova --producer 3,3,3 --peer 3,3,3", True),
        ("\n".join(votes(rater, 3) for rater in ("GM", "Ana", "Ben", "Cyrus")), False),
        ("\n".join([*(votes(rater, 3) for rater in ("GM", "Ana", "Ben")), "box close"]), False),
        ("void 5 --reason Slip", False),
        (f"{votes('GM', 3)}\nmonth close 2026-03", False),
    ],
)
def test_ballots_are_open_only_for_a_session_that_waits_for_them(gm, discord, then, is_open):
    discord.news(gm)
    seat(gm).script(then or "roll Nova 5")
    calls = [unwrapped(post) for post in discord.news(gm) if "Ballots are open" in post]
    assert ["for session 1 (2026-03-14)" in each for each in calls] == [True] * is_open


def test_a_game_without_ballots_has_no_call_to_vote(blank, discord):
    discord.news(gm := blank.sample("excelsior"))
    gm("session add Anvil")
    assert discord.news(gm) == []


def test_a_late_ballot_gives_away_neither_its_voter_nor_its_reason(gm, discord):
    seat(gm).script(f"{votes('GM', 3)}\n{votes('Ana', 3)}\nmonth close 2026-03")
    discord.news(gm)
    gm.script(votes("Ben", 1, "--reason 'Ben was ill' --note 'By text from Ben'"))
    [post] = discord.news(gm)
    assert "Ballots were added or corrected" in unwrapped(post)
    assert re.findall(r"Ben|rated|peer|\d,\d", post) == []


def test_a_reason_that_format_1_left_on_the_chain_is_not_posted(discord, monkeypatch):
    shutil.copy(Path(__file__).parent.parent / "format1/plot.ledger", "old.ledger")
    discord.news(gm := GM("old.ledger"))
    # Release 1.0.0 did without this.
    monkeypatch.setattr(writer, "hide_remarks", lambda _: None)
    rating = gm.json("log --kind rating")["entries"][0]["number"]
    both = [plot.rate("Nova", producer=(2, 2, 2)).using(replaces=rating), plot.roll("Nova", 5)]
    with Ledger(gm.location) as ledger:
        ledger.write(commands.together(both), reason="Ben asked")
    assert "Ben asked" in gm("export -")
    [post] = discord.news(gm)
    assert "Ballots were added or corrected" in unwrapped(post) and "Ben" not in post


def test_what_people_typed_stays_text_and_loses_its_secrets(begun, discord):
    link, old = begun.json("invite Ana")["url"], begun.json("verify")["seal"]
    text = f"``` @everyone <@1> **now**\n# big\nSeal: {old}\n{link} {discord.url}"
    begun(f"dispute open Nova --entry 32 --text '{text}'")
    seal = begun.json(f"dispute settle 91 --reason '{text}'")["seal"]
    [post] = discord.news(begun)
    before, inside, after = post.split("```")
    assert (before, after) == ("", f"\nSeal: {seal}")
    for part in "`", "@everyone", "<@1", old, link.partition("#")[2], "hush", "\n#", "\nSeal":
        assert part not in inside


def test_a_huge_commit_and_its_undoing_get_one_short_message(begun, discord):
    begun.script("roll Nova 50 --on 2026-03-20\n" * 2500)
    begun("void 91 --commit --reason 'Wrong file'")
    [post] = discord.news(begun)
    assert "voided roll ×2,500" in unwrapped(post) and "Reason: Wrong file" in post
    assert len(post) < 700


@pytest.mark.parametrize("letter", "x🎲")
def test_the_seal_is_whole_and_last_at_any_length(letter):
    seal = f"12-{'a' * 64}"
    for length in *range(800, 1000, 7), *range(1850, 2050, 3), 100_000:
        found = messages([letter * length], seal)
        assert max(len(each.encode("utf-16-le")) // 2 for each in found) <= 2000
        assert seal_line(found[-1]) == f"Seal: {seal}"
    assert len(found) == MOST_MESSAGES and LEFT_OUT in found[-1]


def test_a_late_entry_is_posted_though_it_restates_nothing(begun, discord):
    begun("grant Nova 1 --on 2026-03-20 --reason Plainly")
    assert discord.news(begun) == []
    seal = begun.json("buy Nova contact Mags --on 2026-02-20 --reason Forgotten")["seal"]
    [post] = discord.news(begun)
    assert "Mags" in post and "Reason: Forgotten" in post and post.endswith(seal)
