"""Requests and disputes as people read them, each together with its answer."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from msgspec import Struct

from plotledger.data.events import CharacterId, Granted, Line
from plotledger.data.inbox import Answered, AnswerKind, Disputed, Figures, Requested
from plotledger.ledger.read.view import View
from plotledger.ledger.refusals import NotInInbox
from plotledger.ledger.reports.wording import itemised
from plotledger.ledger.table.figures import figures_of
from plotledger.ledger.text.report import Block, Detail, Heading, Report, Table
from plotledger.ledger.text.words import signed
from plotledger.projections.accounts import total


class Reply(Struct, frozen=True):
    entry: int
    on: date
    by: str
    verdict: AnswerKind
    reason: str
    # For a dispute, its figures just after the answer.
    figures: Figures | None
    # What an approval granted, or a grant that came with a ruling, as it now stands.
    granted: dict[int, str]


def figures_text(figures: Figures) -> str:
    if not figures.lines:
        return figures.about
    return f"{figures.about}: {signed(total(figures.lines))} ({itemised(figures.lines)})"


class Item(Report):
    """A request or a dispute."""

    number: int
    kind: Literal["request", "dispute"]
    character: str
    character_id: CharacterId
    by: str
    on: date
    # What is asked for, or what is said to be wrong.
    text: str
    answer: Reply | None
    # A request's price when it was made.
    price: tuple[Line, ...] = ()
    # What a dispute is about, and its figures when it was opened.
    entry: int | None = None
    month: str | None = None
    figures: Figures | None = None

    @property
    def cost(self) -> int:
        return total(self.price)

    def summary(self) -> str:
        if self.figures:
            return f"Disputes {self.month or f'entry {self.entry}'}: “{self.text}”"
        return f"Asks for {self.text}, at {self.cost}" if self.price else f"Asks for {self.text}"

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"#{self.number}  {self.on}  For {self.character}, by {self.by}")
        yield self.summary()
        if self.figures:
            yield Detail(f"It then stood at: {figures_text(self.figures)}")
        if not (answer := self.answer):
            yield "It is waiting for an answer."
            return
        said = f"{answer.verdict.title()} by {answer.by} on {answer.on} (entry {answer.entry})"
        yield f"{said}: {answer.reason}" if answer.reason else f"{said}."
        yield from map(Detail, answer.granted.values())
        if answer.figures and answer.figures != self.figures:
            yield Detail(f"It became: {figures_text(answer.figures)}")


def _reply(view: View, number: int, raised: Requested | Disputed) -> Reply:
    entry, figures = view.versions.of(number)[-1], None
    assert isinstance(entry.event, Answered)
    if isinstance(raised, Disputed):
        then = View(view.history.up_to(entry.commit), None, view.as_of)
        figures = figures_of(then, raised.character, raised.entry, raised.month)
    others = [number + 1] if entry.event.verdict == "approved" else []
    before = view.history.entry(number - 1)
    is_hers = isinstance(before.event, Granted) and before.event.character == raised.character
    if is_hers and before.commit == entry.commit:
        others.append(before.original)
    granted = {each: figures_of(view, raised.character, each, "").about for each in others}
    verdict = entry.event.verdict
    return Reply(number, entry.on, entry.author, verdict, entry.reason, figures, granted)


def item_of(view: View, number: int) -> Item:
    """One request or dispute, with its answer if it has one."""
    if not (held := view.campaign.inbox.get(number)):
        raise NotInInbox(number)
    first, who = view.history.entry(number), held.character
    event = first.event
    assert isinstance(event, Requested | Disputed)
    name, reply = view.name_of(who), _reply(view, held.answer, event) if held.answer else None
    by = view.campaign.player_names.now(held.author)
    if isinstance(event, Requested):
        return Item(number, "request", name, who, by, first.on, event.what, reply, event.quoted)
    about = event.entry or None, event.month or None, event.figures
    return Item(number, "dispute", name, who, by, first.on, event.text, reply, (), *about)


class Inbox(Report):
    open: list[Item]

    def blocks(self) -> list[Block]:
        rows = [
            (each.number, each.on, each.character, each.by, each.summary()) for each in self.open
        ]
        table = Table((">Entry", "Date", "Character", "By", "What"), rows)
        return [table if rows else "No request or dispute is waiting."]


def inbox(view: View) -> Inbox:
    """The requests and disputes that have no answer, oldest first."""
    waiting = sorted(number for number, each in view.campaign.inbox.items() if not each.answer)
    return Inbox([item_of(view, number) for number in waiting])
