"""Standings, sheets and statements."""

from collections.abc import Iterator
from datetime import date
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import asdict

from plotledger.data.entries import START
from plotledger.data.events import CharacterId, Granted, Transferred, kind_of
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import GameSheet, presenter_for
from plotledger.ledger.reports.wording import describe, in_debt, joined_remarks, json_date
from plotledger.ledger.rules.game import Game
from plotledger.ledger.text.report import Block, Heading, Report, Table
from plotledger.ledger.text.words import dated, marked, signed
from plotledger.projections.statements import StatementRow


class Standing(Struct, frozen=True):
    """A character's figures."""

    name: str
    player: str
    balance: int
    net_worth: int
    retired: bool

    @classmethod
    def of(cls, view: View, who: CharacterId) -> Self:
        character, account = view.campaign.characters[who], view.campaign.accounts[who]
        return cls(
            character.name, character.player, account.balance, account.net_worth, character.retired
        )


class Terms(Struct, frozen=True):
    """What a game calls its two figures."""

    currency: str
    net_worth: str

    @classmethod
    def of(cls, game: Game[Any]) -> Self:
        return cls(game.currency, game.net_worth)


class Standings(Report):
    """Everyone's figures on a date, from the highest net worth down, with the retired last."""

    as_of: date
    characters: list[Standing]
    campaign: str
    terms: Terms

    def blocks(self) -> Iterator[Block]:
        rows = [
            (
                marked(each.name, {"retired": each.retired}),
                each.player,
                each.balance,
                each.net_worth,
            )
            for each in self.characters
        ]
        yield Heading(f"{self.campaign}: {self.terms.currency} on {self.as_of}")
        columns = "Character", "Player", ">Balance", f">{self.terms.net_worth}"
        yield Table(columns, rows) if rows else "Nobody has joined yet."
        yield from in_debt({each.name: each.balance for each in self.characters})


def standings(view: View) -> Standings:
    """Everyone's balance and net worth."""
    found = [Standing.of(view, who) for who in view.campaign.characters]
    found.sort(key=lambda each: (each.retired, -each.net_worth, each.name))
    return Standings(view.as_of, found, view.campaign.name, Terms.of(view.game))


class CharacterSheet(Report):
    """Its JSON has the fields of `standing` and of `own` side by side."""

    standing: Standing
    own: GameSheet
    terms: Terms

    def fields(self) -> dict[str, object]:
        return asdict(self.standing) | self.own.fields()

    def blocks(self) -> Iterator[Block]:
        figures, terms = self.standing, self.terms
        balance = marked(str(figures.balance), {"in debt": figures.balance < 0})
        yield Heading(
            marked(f"{figures.name}, played by {figures.player}", {"retired": figures.retired})
        )
        yield f"{terms.currency.title()}: {balance}. {terms.net_worth}: {figures.net_worth}."
        yield from ("", *self.own.blocks())


def sheet(view: View, character: str) -> CharacterSheet:
    """A character's traits, and what each next step costs."""
    return sheet_of(view, view.character(character))


def sheet_of(view: View, who: CharacterId) -> CharacterSheet:
    own = presenter_for(view.game.name).sheet(view, who)
    return CharacterSheet(Standing.of(view, who), own, Terms.of(view.game))


class Item(Struct, frozen=True, gc=False):
    """One line of a change to a balance."""

    line: str
    amount: int


class StatementLine(Struct, frozen=True, gc=False):
    """One entry's change, and the figures after it."""

    # The entry's first number, and that of its live version.
    entry: int
    version: int
    kind: str
    # None for an entry from the start.
    on: date | None
    description: str
    change: int
    lines: list[Item]
    balance: int
    net_worth: int


class Statement(Report):
    """Its JSON has the fields of `standing` beside the rows."""

    standing: Standing
    rows: list[StatementLine]
    as_of: date
    terms: Terms

    def fields(self) -> dict[str, object]:
        return asdict(self.standing) | {"rows": self.rows}

    def table(self) -> Table:
        columns = ">Entry", "Date", ">Change", ">Balance", f">{self.terms.net_worth}", "What"
        rows = [
            (
                row.entry,
                dated(row.on or START),
                signed(row.change),
                row.balance,
                row.net_worth,
                row.description,
            )
            for row in self.rows
        ]
        return Table(columns, rows)

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.standing.name}: statement to {self.as_of}")
        yield self.table()
        yield from in_debt({self.standing.name: self.standing.balance})


def statement(view: View, character: str) -> Statement:
    """Every change to a character's balance and net worth."""
    return statement_of(view, view.character(character), view.statement(character))


def statement_of(view: View, who: CharacterId, found: list[StatementRow]) -> Statement:
    presenter, name = presenter_for(view.game.name), view.name_of(who)

    def line(row: StatementRow) -> StatementLine:
        entry = row.entry
        text = (
            describe(entry, presenter, view.name_of).removeprefix(f"{name} ").removeprefix("was ")
        )
        text = text[0].upper() + text[1:]
        if isinstance(entry.event, Granted | Transferred):
            text += joined_remarks(view.purpose(entry), entry.note)
        if change := row.changed_by:
            text += f" ({'restated' if change.automatic else 'corrected'} by {change.number})"
        items = [Item(each.label, each.balance) for each in row.postings]
        return StatementLine(
            entry.original,
            entry.number,
            kind_of(entry.event),
            json_date(entry.on),
            text,
            row.change,
            items,
            row.balance,
            row.net_worth,
        )

    return Statement(
        Standing.of(view, who), list(map(line, found)), view.as_of, Terms.of(view.game)
    )
