"""The log of entries, with the filters that find the one to fix."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

import click

from plotledger.cli.arguments import character_option, day_or_month_end, day_or_month_start, flag
from plotledger.cli.games import face_of
from plotledger.cli.output import Block, Report
from plotledger.cli.verbs import BALLOTS, reads
from plotledger.cli.wording import dated, describe, faces, json_date, with_remarks
from plotledger.data.entries import Entry
from plotledger.data.events import Voided, kind_of
from plotledger.ledger import View
from plotledger.ledger.log import Logged, read_log
from plotledger.ledger.lookup import find_character, is_move
from plotledger.ledger.names import find, folded

RECENT = 40


def scores_text(entry: Entry) -> str:
    if not entry.ballots:
        return " [scores withheld]" if entry.digest else ""
    producer, peers = entry.ballots.producer, entry.ballots.peers
    parts = [f"Producer {faces(producer)}"] if producer else []
    parts += [f"peers, sorted, {' '.join(map(faces, peers))}"] if peers else []
    return f" [{'; '.join(parts)}]"


def scores_data(entry: Entry) -> dict[str, object] | None:
    ballots = entry.ballots
    return {"producer": ballots.producer, "peers": ballots.peers} if ballots else None


def _fate(logged: Logged) -> str:
    if not (successor := logged.successor):
        return "live"
    if isinstance(successor.event, Voided):
        return "voided"
    return "restated" if successor.automatic else "replaced"


def _lines(
    found: Iterator[Logged], text: Callable[[Entry], str], ballots: bool, hint: bool
) -> Iterator[Block]:
    count = 0
    for count, logged in enumerate(found, 1):
        entry = logged.entry
        if count == 1:
            yield "Entry  Date        What"
        line = text(entry) + (scores_text(entry) if ballots else "")
        if entry.replaces and not isinstance(entry.event, Voided):
            line += f" [{'restates' if entry.automatic else 'replaces'} {entry.replaces}]"
        if logged.successor and not is_move(entry):
            line += f" [{_fate(logged).upper()} by {logged.successor.number}]"
        yield f"{entry.number:>5}  {dated(entry.on):<10}  {line}"
    if not count:
        yield "No entry matches."
    elif hint and count == RECENT:
        yield f"These are the last {RECENT}. Add --all for the rest, or a filter."


@reads("log", "log --character Nova --kind roll --month 2026-03", BALLOTS)
@character_option("--character", help="Only this character's entries.")
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="KIND",
    help="Only this kind: roll, rating, session...",
)
@click.option(
    "--from",
    "--since",
    "since",
    type=day_or_month_start,
    metavar="DATE|MONTH",
    help="From this date of play.",
)
@click.option(
    "--to", "until", type=day_or_month_end, metavar="DATE|MONTH", help="Up to this date of play."
)
@click.option("--month", type=day_or_month_end, metavar="MONTH", help="Only this month.")
@click.option("--text", help="Only entries whose words, note or reason hold this.")
@click.option(
    "--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N that match."
)
@flag("--all", "everything", help="List them all, as --json and any filter do.")
def log(
    view: View,
    character: str | None,
    kinds: tuple[str, ...],
    since: date | None,
    until: date | None,
    month: date | None,
    text: str | None,
    last: int | None,
    everything: bool,
    ballots: bool,
) -> Report:
    """List entries, and what voided or replaced each."""
    face, names = face_of(view.game.name), view.name_of
    who = character and find_character(character, view.book.latest.characters)
    events = {kind_of(event): event for event in view.game.deciders}
    families = {event.family for event in events.values()} - {""}
    wanted = {find(kind, sorted({*events, *families}), "kind of entry") for kind in kinds}
    classes = {
        event
        for kind, event in events.items()
        if kind in wanted or event.family in wanted - {*events}
    }
    since, until = since or (month and month.replace(day=1)), until or month
    if until:
        view = view.at(min(until, view.as_of) if view.dated else until)

    def words(entry: Entry) -> str:
        return with_remarks(describe(entry, face, names), entry, view.purpose(entry))

    def matches(logged: Logged) -> bool:
        return (
            (not classes or type(logged.entry.event) in classes)
            and (not who or who in logged.characters)
            and (not text or folded(text) in folded(words(logged.entry)))
        )

    def row(logged: Logged) -> dict[str, Any]:
        entry = logged.entry
        return {
            "number": entry.number,
            "kind": kind_of(entry.event),
            "on": json_date(entry.on),
            "recorded_at": entry.recorded_at,
            "author": entry.author,
            "description": describe(entry, face, names),
            "note": entry.note,
            "reason": entry.reason,
            "replaces": entry.replaces or None,
            "automatic": entry.automatic,
            "status": _fate(logged),
            "superseded_by": logged.successor and logged.successor.number,
            "event": face.data(entry.event),
            **({"ballots": scores_data(entry)} if ballots else {}),
        }

    def found(limit: int | None) -> Iterator[Logged]:
        return read_log(view, since=since or date.min, matches=matches, last=limit)

    recent = not (everything or last or who or kinds or since or until or text)
    lines = _lines(found(RECENT if recent else last), words, ballots, hint=recent)
    return Report({"entries": map(row, found(last))}, lines)
