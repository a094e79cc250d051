"""The live timeline for other programs: CSV for spreadsheets, and an hledger journal."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache

from plotledger.data.entries import START
from plotledger.data.events import Personal, Transferred, kind_of
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.reports.wording import describe
from plotledger.ledger.store.base import chunks
from plotledger.ledger.text.dates import first_day
from plotledger.ledger.text.report import safe
from plotledger.ledger.text.spreadsheet_cells import cell
from plotledger.ledger.text.words import dated
from plotledger.projections.accounts import Posting, postings

CSV_HEADER = (
    "\ufeffentry,date,kind,character,line,balance_change,net_worth_change,"
    "natural,description,note,reason,author\r\n"
)
JOURNAL_HEADER = "; A plotledger campaign. Corrections are already applied.\n"


def csv_lines(view: View) -> Iterator[bytes]:
    """One row for each line of an entry's price or payout, or for the entry if it has none."""
    presenter = presenter_for(view.game.name)
    name_of = cache(lambda who: cell(view.name_of(who)) if who else "")
    yield CSV_HEADER.encode()
    for entries in chunks(view.timeline()):
        writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
        for entry in entries:
            event = entry.event
            head = entry.original, dated(entry.on), kind_of(event)
            what = describe(entry, presenter, view.name_of)
            texts = what, entry.note, view.purpose(entry), entry.author
            words = [each and cell(each) for each in texts]
            natural = getattr(event, "natural", "")
            who = event.character if isinstance(event, Personal) else 0
            for item in postings(entry) or [Posting(who, "", 0, 0)]:
                line = name_of(item.character), item.label and cell(item.label)
                writer.writerow((*head, *line, item.balance, item.net_worth, natural, *words))
                natural = ""
        yield text.getvalue().encode()


def _journal_text(text: str) -> str:
    """Without the characters that start a comment, a sub-account or an amount."""
    return " ".join(re.sub(r"[;:|()\[\]]", " ", safe(text)).split())


def journal_lines(view: View) -> Iterator[bytes]:
    """Balances under `balance:`, and net worth as unbalanced postings under `net worth:`."""
    presenter, unit = presenter_for(view.game.name), view.game.currency.title().replace(" ", "")
    accounts = {}
    for who, character in view.campaign.characters.items():
        name = _journal_text(character.name)
        # A name that had to be cleaned gets its id too, so that no two share an account.
        accounts[who] = name if name == character.name else f"{name} ({who})".strip()
    start = first_day(view.months()[0])
    yield JOURNAL_HEADER.encode()
    for entry in view.timeline():
        if not (items := postings(entry)):
            continue
        day = start if entry.on == START else entry.on
        what = _journal_text(describe(entry, presenter, view.name_of))
        lines = [f"\n{day} ({entry.original}) {what}"]
        for item in items:
            account, label = accounts[item.character], _journal_text(item.label)
            lines.append(f"    balance:{account}  {item.balance} {unit}  ; {label}")
            if item.net_worth:
                lines.append(f"    (net worth:{account})  {item.net_worth} {unit}")
        if not isinstance(entry.event, Transferred):
            rest = -sum(item.balance for item in items)
            lines.append(f"    campaign:{kind_of(entry.event)}  {rest} {unit}")
        yield "\n".join([*lines, ""]).encode()
