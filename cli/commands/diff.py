"""What differs between two dates or two states of knowledge."""

from datetime import date
from typing import Any

import click

from plotledger.cli.arguments import day_or_month_end, knowledge
from plotledger.cli.desk import desk
from plotledger.cli.games import face_of
from plotledger.cli.output import Block, Heading, Report, Table, show
from plotledger.cli.verbs import READING, does
from plotledger.cli.wording import dated, describe, json_date, signed, with_remarks
from plotledger.ledger import View, history
from plotledger.projections.campaign import Account


def _point(text: str) -> dict[str, Any]:
    found = knowledge(text)
    return {"as_of": day_or_month_end(text)} if type(found) is date else {"known_at": found}


def _figures(view: View) -> dict[tuple[int, str], Any]:
    face = face_of(view.game.name)
    figures: dict[tuple[int, str], Any] = {}
    for who in view.campaign.characters:
        account: Account = view.campaign.accounts[who]
        own = {"Balance": account.balance, view.game.net_worth: account.net_worth}
        figures |= {
            (who, key): value for key, value in (own | face.sheet(view, who).data["traits"]).items()
        }
    return figures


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
    face, was, now = face_of(new.game.name), _figures(old), _figures(new)

    def names(who: int) -> str:
        return (new if new.book.last >= old.book.last else old).name_of(who)

    figures = [
        {
            "character": names(key[0]),
            "figure": key[1],
            "before": was.get(key),
            "after": now.get(key),
        }
        for key in now | was
        if was.get(key) != now.get(key)
    ]
    entries = [
        {
            "entry": entry.original,
            "version": entry.number,
            "on": json_date(entry.on),
            "change": "removed"
            if not second
            else "added"
            if not first
            else "restated"
            if entry.automatic
            else "replaced",
            "description": with_remarks(describe(entry, face, names), entry),
        }
        for first, second in history.changes(old, new)
        if (entry := second or first)
    ]
    sides = [f"{view.as_of} as known at entry {view.book.last}" for view in (old, new)]
    rows = [
        (
            who,
            what,
            *("-" if value is None else value for value in values),
            signed(values[1] - values[0])
            if all(isinstance(value, int) for value in values)
            else "",
        )
        for who, what, *values in (list[Any](figure.values()) for figure in figures)
    ]
    blocks: list[Block] = [
        Heading(f"From {sides[0]} to {sides[1]}"),
        Table(("Character", "Figure", ">Before", ">After", ">Change"), rows)
        if rows
        else "No balance or trait differs.",
    ]
    if entries:
        lines = [
            (each["entry"], each["on"] or dated(date.min), each["change"], each["description"])
            for each in entries
        ]
        blocks += ["", Table((">Entry", "Date", "Change", "What"), lines)]
    show(Report({"changes": figures, "entries": entries}, blocks), as_json=as_json)
