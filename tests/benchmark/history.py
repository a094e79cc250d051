"""A seeded, realistic Plot campaign of any size, and the same history as plain-text journals."""

import random
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from plotledger.data.games.plot import ABILITIES, Feat
from plotledger.ledger import Ledger, commands
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.games.plot.sheets import OpeningSheet
from plotledger.ledger.text.dates import last_day
from plotledger.projections.accounts import postings

MONTHS = 120
TABLE, ROLLS_EACH = 5, 9
PER_SESSION = 1 + TABLE * (1 + ROLLS_EACH) + 1


def ballot(rng, low, high):
    return tuple(rng.randint(low, high) for _ in range(3))


def session(rng, cast, day, number):
    table = rng.sample(cast, TABLE)
    yield commands.add_session(*table, title=f"Issue {number}").using(on=day)
    for name in table:
        faces = [rng.randint(1, 100) for _ in range(ROLLS_EACH)]
        yield plot.roll(name, *faces[1:]).using(on=day)
        yield plot.roll(name, faces[0], trait=rng.choice(ABILITIES)).using(on=day)
        peers = [ballot(rng, 1, 5) for _ in range(rng.randint(2, TABLE - 1))]
        yield plot.rate(name, session=number, producer=ballot(rng, 2, 4), peers=peers)
    yield plot.award(table[0], rng.choice(["dialog", "commentary"]), "Not again.").using(on=day)


def spending(rng, cast, day, month):
    for name in cast:
        yield commands.grant(name, 12).using(on=day, reason="Story award")
        choices = [
            plot.advance(name, rng.choice(ABILITIES)),
            plot.roll(name, rng.randint(1, 100), trait="Flight", spend=2),
            plot.stunt(name, f"Trick {month}", power="Flight", roll=rng.randint(1, 100)),
            plot.buy_contact(name, f"Friend {month}"),
            plot.buy_talent(name, f"Talent {month}", teacher="A mentor"),
        ]
        yield rng.choices(choices, [6, 6, 1, 1, 1])[0].using(on=day)


def build(path, size, seed, end=date(2025, 12, 31)):
    """Ten years, one commit a month, each followed by a late roll or a corrected one."""
    rng = random.Random(seed)
    months = [f"{end - relativedelta(months=back):%Y-%m}" for back in reversed(range(MONTHS))]
    cast = [f"Hero{index:02}" for index in range(6 if size < 50_000 else 12)]
    dice = random.Random(seed)
    with Ledger.create(path, "Benchmark", author="gm", dice=lambda n: dice.randint(1, n)) as ledger:
        sheets = [OpeningSheet(name, f"P{name}", 50, powers={"Flight": 20}) for name in cast]
        last = ledger.write(commands.together(map(plot.add_character, sheets))).entries[-1].number
        sessions = 0
        for index, month in enumerate(months):
            first = date.fromisoformat(f"{month}-01")
            script = list(spending(rng, cast, first, month))
            count = max(1, round(((index + 1) * size / MONTHS - last) / PER_SESSION))
            days = min(28, (end - first).days + 1)
            for offset in sorted(rng.randrange(days) for _ in range(count)):
                sessions += 1
                script += session(rng, cast, first + timedelta(days=offset), sessions)
            script += [plot.close_month(month)] * (month != months[-1])
            written = ledger.write(commands.together(script)).entries
            wrong = rng.choice(
                [entry for entry in written if getattr(entry.event, "trait", 0) == ""]
            )
            if index % 2:
                name = cast[wrong.event.character - 2]
                fix = plot.roll(name, rng.randint(1, 100)).using(replaces=wrong.number)
            else:
                late = last_day(months[max(0, index - 2)])
                fix = plot.roll(rng.choice(cast), rng.randint(1, 100)).using(on=late)
            last = ledger.write(fix, reason="From the chat log").entries[-1].number
    return cast


def add_month(path, rng, first):
    """Close the month before, and play an average one with a late roll."""
    before = first - timedelta(days=1)
    with Ledger(path, author="gm") as ledger:
        view = ledger.read()
        cast = [each.name for each in view.campaign.characters.values()]
        script = [
            plot.close_month(f"{before:%Y-%m}"),
            *spending(rng, cast, first, f"{first:%Y-%m}"),
        ]
        count = max(1, round(view.history.last / MONTHS / PER_SESSION))
        offsets = sorted(rng.randrange(28) for _ in range(count))
        for number, offset in enumerate(offsets, view.campaign.sessions_issued + 1):
            script += session(rng, cast, first + timedelta(days=offset), number)
        ledger.write(commands.together(script))
        ledger.write(plot.roll(cast[0], rng.randint(1, 100)), on=before, reason="From the chat log")


def write_journals(path, journal, beancount):
    """One transaction of two postings or more for each live entry, with mistakes left out."""
    with Ledger(path) as ledger, journal.open("w") as plain, beancount.open("w") as bean:
        view = ledger.read()
        names = [view.name_of(who) for who in view.campaign.characters]
        accounts = [f"Assets:{kind}:{name}" for kind in ("Plot", "Dice") for name in names]
        for account in [*accounts, "Equity:Campaign", "Expenses:Notes"]:
            bean.write(f"2015-01-01 open {account}\n")
        for entry in view.timeline():
            event, day = entry.event, max(entry.on, date(2015, 12, 31))
            legs = [
                (f"Assets:Plot:{view.name_of(item.character)}", item.balance, "PLOT")
                for item in postings(entry)
                if item.balance
            ]
            if not legs and isinstance(event, Feat):
                legs = [(f"Assets:Dice:{view.name_of(event.character)}", event.natural, "PIP")]
            legs = legs or [("Expenses:Notes", 1, "NOTE")]
            body = "".join(f"  {account}  {amount} {unit}\n" for account, amount, unit in legs)
            plain.write(f"{day} entry {entry.number}\n{body}  Equity:Campaign\n\n")
            bean.write(f'{day} * "entry {entry.number}"\n{body}  Equity:Campaign\n\n')
