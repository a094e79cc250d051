"""What differs between two dates or two states of knowledge."""

from datetime import date
from typing import Any

import click

from plotledger.cli.arguments import day_or_month_end, knowledge
from plotledger.cli.desk import desk
from plotledger.cli.games import Names, face_of
from plotledger.cli.output import Heading, Report, Table, show
from plotledger.cli.verbs import READING, does
from plotledger.cli.wording import dated, describe, json_date, signed, with_remarks
from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId
from plotledger.ledger import View, history


def _point(text: str) -> dict[str, Any]:
    found = knowledge(text)
    return {"as_of": day_or_month_end(text)} if type(found) is date else {"known_at": found}


def _figures(view: View) -> dict[tuple[CharacterId, str], int | str]:
    face, figures = face_of(view.game.name), {}
    for who, account in view.campaign.accounts.items():
        own = {"Balance": account.balance, view.game.net_worth: account.net_worth}
        for figure, value in (own | face.sheet(view, who).data["traits"]).items():
            figures[who, figure] = value
    return figures


def _changed_figures(old: View, new: View, names: Names) -> Report:
    was, now, found, rows = _figures(old), _figures(new), [], []
    for who, figure in now | was:
        before, after = was.get((who, figure)), now.get((who, figure))
        if before == after:
            continue
        found.append({"character": names(who), "figure": figure, "before": before, "after": after})
        cells = ["-" if value is None else value for value in (before, after)]
        change = (
            signed(after - before) if isinstance(before, int) and isinstance(after, int) else ""
        )
        rows.append((names(who), figure, *cells, change))
    table = Table(("Character", "Figure", ">Before", ">After", ">Change"), rows)
    return Report({"changes": found}, [table if rows else "No balance or trait differs."])


def _change(was: Entry | None, now: Entry | None) -> str:
    if was and now:
        return "restated" if now.automatic else "replaced"
    return "added" if now else "removed"


def _changed_entries(old: View, new: View, names: Names) -> Report:
    face, found, rows = face_of(new.game.name), [], []
    for was, now in history.changes(old, new):
        entry, change = now or was, _change(was, now)
        assert entry
        text = with_remarks(
            describe(entry, face, names), entry, (new if now else old).purpose(entry)
        )
        cited = {"entry": entry.original, "version": entry.number, "on": json_date(entry.on)}
        found.append(cited | {"change": change, "description": text})
        rows.append((entry.original, dated(entry.on), change, text))
    table = Table((">Entry", "Date", "Change", "What"), rows)
    return Report({"entries": found}, ["", table] if rows else [])


@does("diff", "diff 2026-02 2026-03\ndiff 57 --as-of 2026-03", *READING)
@click.argument("before", metavar="FROM", type=_point)
@click.argument("after", metavar="[TO]", type=_point, required=False)
def diff(
    before: dict[str, Any],
    after: dict[str, Any] | None,
    as_of: date | None,
    known_at: int | date | None,
    as_json: bool,
) -> None:
    """Compare two dates, or two states of knowledge.

    A date or month is read as --as-of, and an entry number or a time as --known-at. TO defaults
    to now. The options hold for both sides.
    """
    shared: dict[str, Any] = {"as_of": as_of, "known_at": known_at}
    old, new = (desk().ledger.read(**shared | point) for point in (before, after or {}))
    names = (new if new.book.last >= old.book.last else old).name_of
    figures, entries = _changed_figures(old, new, names), _changed_entries(old, new, names)
    sides = [f"{view.as_of} as known at entry {view.book.last}" for view in (old, new)]
    blocks = [Heading(f"From {sides[0]} to {sides[1]}"), *figures.blocks, *entries.blocks]
    show(Report(figures.data | entries.data, blocks), as_json=as_json)
