"""A month played on five phones and the GM's, beside the same month typed at the command line."""

import random
import re
from datetime import UTC, datetime

import pytest

from plotledger.ledger import Ledger, commands
from plotledger.ledger.games.plot import commands as plot
from tests.running import GM

CAST = {"Ana": "Nova", "Ben": "Basalt", "Caro": "Tinker", "Dev": "Wren", "Eli": "Moth"}
# Each session's day of May 2026, and who stays at home.
SESSIONS = {2: [], 9: ["Eli", "Dev"], 16: ["Ben", "Caro"], 30: ["Ana"]}


def start(location, clock):
    with Ledger.create(location, "Night Ferry", clock=clock) as ledger:
        sheets = (
            plot.OpeningSheet(name, player, 30, powers={"Flight": 30}, prior_rolls=(8, 404))
            for player, name in CAST.items()
        )
        ledger.write(commands.together(map(plot.add_character, sheets)))
    return GM(location)


class Month:
    """Each step is taken on a phone, and noted as the line that a GM would have typed."""

    def __init__(self, screen, serve):
        self.now, self.rng, self.typed = datetime(2026, 5, 1, 19, tzinfo=UTC), random.Random(5), []
        self.ledger, dice = start("played.ledger", lambda: self.now), random.Random(6)
        site = serve(self.ledger, clock=lambda: self.now, dice=lambda sides: dice.randint(1, sides))
        self.gm, self.phones = screen().join(site.link("GM")), {}
        self.gm.tab("Links")
        for player in CAST:
            self.gm.tap("Make a link")
            assert self.gm.main.get_by_alt_text("QR code").is_visible()
            link = self.gm.page.locator("#link").inner_text()
            self.phones[player] = screen().join(link)
            self.phones[player].sees(CAST[player])

    def note(self, line):
        self.typed.append(f"{line} --on {self.now.date()}")

    def start_session(self, day, present):
        self.now = self.now.replace(day=day)
        self.gm.tab("Table")
        self.gm.tap("Start tonight's session")
        for player, name in CAST.items():
            self.gm.main.get_by_label(name).set_checked(player in present)
        self.gm.tap("Start the session")
        self.note(f"session add {' '.join(CAST[each] for each in present)}")

    def result(self, player):
        return self.phones[player].page.locator("#last-roll .die").inner_text()

    def roll(self, player, die=None):
        phone = self.phones[player]
        phone.tab("Roll")
        phone.choose("Flight")
        phone.fill("Your own die", die or "")
        phone.tap(re.compile("^Roll$"))
        self.note(f"roll {CAST[player]} {die or self.result(player)} --trait Flight")

    def vote(self, phone, session, names, *, producer=False):
        """Returns each character's scores."""
        phone.tab("Table" if producer else "Home")
        phone.tap("Cast the Producer's ballot" if producer else "Rate them")
        phone.sees(f"Your ballot for session {session}")
        low, high = (2, 4) if producer else (1, 5)
        scores = {name: [self.rng.randint(low, high) for _ in range(3)] for name in names}
        for name, own in scores.items():
            scales = phone.main.get_by_role("group", name=f"{name},")
            for index, score in enumerate(own):
                scales.nth(index).locator(f"[value='{score}']").check()
        phone.tap("Review", "Cast my ballot")
        phone.sees("Your ballot is in")
        for name, own in scores.items():
            side = "producer" if producer else "peer"
            self.typed.append(f"rate {name} --session {session} --{side} {','.join(map(str, own))}")


def enhance_and_stunt(month):
    ana, ben = month.phones["Ana"], month.phones["Ben"]
    ana.tab("Roll")
    ana.choose("Flight", "Announce Plot")
    ana.fill("Your own die", 41)
    ana.tap(re.compile("^Roll$"), "Yellow for 2 more")
    assert month.result("Ana") == "71"
    ben.sees("41 on the die and 3 Plot", "#table")
    month.note("roll Nova 41 --trait Flight --spend 3")
    ben.tap("Try a new stunt")
    ben.fill("What is it called?", "Dive Bomb")
    ben.choose("Flight")
    ben.tap("Pay 10 Plot and roll")
    month.note(f"stunt Basalt 'Dive Bomb' --power Flight --roll {month.result('Ben')}")


def buy_and_ask(month):
    caro, dev, gm = month.phones["Caro"], month.phones["Dev"], month.gm
    caro.tab("Sheet")
    caro.tap("to 31", "Buy it")
    month.note("buy Tinker advance Flight")
    dev.tab("Sheet")
    dev.tap("A contact")
    dev.fill("Who is it?", "Mags")
    dev.tap("Review", "Ask the GM")
    gm.tab("Table")
    gm.tap("Approve")
    month.note("buy Wren contact Mags")
    dev.tab("Home")
    dev.tap("Nominate")
    dev.choose("Moth")
    dev.fill("What was said?", "I only came for the lamp.")
    dev.tap("Send to the GM")
    # It appears on the GM's page by itself.
    gm.sees("I only came for the lamp.", "article")
    gm.tap("Approve")
    dev.sees("Approved by")
    month.note("award Moth dialog --quote 'I only came for the lamp.'")


@pytest.mark.slow
def test_it_pays_what_the_same_month_pays_when_typed(screen, serve):
    month = Month(screen, serve)
    gm, eli = month.gm, month.phones["Eli"]
    for session, (day, absent) in enumerate(SESSIONS.items(), 1):
        present = [each for each in CAST if each not in absent]
        month.start_session(day, present)
        for player in present:
            month.roll(player, 91 if player == "Eli" and session == 1 else None)
        if session == 1:
            enhance_and_stunt(month)
            buy_and_ask(month)
        month.vote(gm, session, [CAST[each] for each in present], producer=True)
        # The last ballot never comes, so the close empties that box.
        for player in present[: -1 if day == 30 else None]:
            others = [CAST[each] for each in present if each != player]
            month.vote(month.phones[player], session, others)

    month.now = datetime(2026, 6, 1, 9, tzinfo=UTC)
    gm.tab("Table")
    gm.sees("Still to vote for session 4: Eli.")
    gm.tap("Check and close May 2026")
    gm.main.get_by_label("Random Choice").select_option("Wren")
    gm.tap("Close the month and pay it")
    gm.sees("Seal: ")
    first_paid = month.ledger.payouts("2026-05")

    eli.tab("Home")
    eli.tap("Why?")
    eli.main.locator("section", has_text="rolls in all").locator("summary").click()
    eli.tap("typed", "Dispute this entry")
    eli.fill("What is wrong?", "It was a 1 and a 9.")
    eli.tap("Send to the GM")
    gm.tab("Table")
    gm.tap("Answer it")
    gm.fill("Your ruling", "So it was.")
    gm.fill("The die really showed", 19)
    gm.tap("Review", "Settle it")
    eli.sees("So it was.")
    eli.sees("Moth rolled Flight 91", "article")
    eli.sees("Moth rolled Flight 19", "article")

    typed = start("typed.ledger", lambda: datetime(2026, 5, 1, tzinfo=UTC))
    script = "\n".join([*month.typed, "month close 2026-05 --random-choice Wren"])
    typed.script(script.replace("roll Moth 91", "roll Moth 19"))
    assert month.ledger.payouts("2026-05", "lines") == typed.payouts("2026-05", "lines")
    assert month.ledger.standings() == typed.standings()
    assert month.ledger.dice() == typed.dice()
    assert month.ledger.json("verify")["ok"]
    assert typed.payouts("2026-05") != first_paid
    eli.tab("Standings")
    eli.tap("May")
    rows = eli.page.locator("#amounts li").all_inner_texts()
    assert {name: int(paid) for name, *_, paid in map(str.split, rows)} == typed.payouts("2026-05")
