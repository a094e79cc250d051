"""Standings, sheets and statements."""

from typing import Any

from msgspec.structs import replace

from plotledger.cli.arguments import character_argument
from plotledger.cli.games import face_of
from plotledger.cli.output import Block, Heading, Report, Table
from plotledger.cli.verbs import CHAT, reads
from plotledger.cli.wording import dated, describe, in_debt, json_date, marked, signed, with_remarks
from plotledger.data.events import CharacterId, Granted, kind_of
from plotledger.ledger import View
from plotledger.projections.accounts import debts
from plotledger.projections.statements import StatementRow


def _standing(view: View, number: CharacterId) -> dict[str, Any]:
    character, account = view.campaign.characters[number], view.campaign.accounts[number]
    return {
        "name": character.name,
        "player": character.player,
        "balance": account.balance,
        "net_worth": account.net_worth,
        "retired": character.retired,
    }


def _titled(text: str, standing: dict[str, Any]) -> str:
    return marked(text, {"retired": standing["retired"]})


def standings_report(view: View) -> Report:
    found = [_standing(view, number) for number in view.campaign.characters]
    found.sort(key=lambda row: (row["retired"], -row["net_worth"], row["name"]))
    rows = [
        (_titled(row["name"], row), row["player"], row["balance"], row["net_worth"])
        for row in found
    ]
    table = Table(("Character", "Player", ">Balance", f">{view.game.net_worth}"), rows)
    blocks: list[Block] = [
        Heading(f"{view.campaign.name}: {view.game.currency} on {view.as_of}"),
        table if rows else "Nobody has joined yet.",
        *in_debt(debts(view.campaign)),
    ]
    return Report({"as_of": view.as_of, "characters": found}, blocks)


@reads("standings", "standings --as-of 2026-03", CHAT)
def standings(view: View) -> Report:
    """Show everyone's balance and net worth."""
    return standings_report(view)


def sheet_report(view: View, character: CharacterId) -> Report:
    face, row = face_of(view.game.name), _standing(view, character)
    own = face.sheet(view, character)
    balance = marked(str(row["balance"]), {"in debt": row["balance"] < 0})
    blocks: list[Block] = [
        Heading(_titled(f"{row['name']}, played by {row['player']}", row)),
        f"{view.game.currency.title()}: {balance}. {view.game.net_worth}: {row['net_worth']}.",
        "",
        *own.blocks,
    ]
    return Report(row | own.data, blocks)


@reads("sheet", "sheet Nova")
@character_argument()
def sheet(view: View, character: str) -> Report:
    """Show a character's traits, and what each next step costs."""
    return sheet_report(view, view.character(character))


def statement_report(view: View, character: CharacterId, found: list[StatementRow]) -> Report:
    face, name = face_of(view.game.name), view.name_of(character)
    rows, data = [], []
    for row in found:
        entry = row.entry
        text = describe(entry, face, view.name_of).removeprefix(f"{name} ").removeprefix("was ")
        text = text[0].upper() + text[1:]
        if isinstance(entry.event, Granted):
            text = with_remarks(text, replace(entry, reason=view.purpose(entry)))
        if change := row.changed_by:
            text += f" ({'restated' if change.automatic else 'corrected'} by {change.number})"
        rows.append(
            (entry.original, dated(entry.on), signed(row.change), row.balance, row.net_worth, text)
        )
        data.append(
            {
                "entry": entry.original,
                "version": entry.number,
                "kind": kind_of(entry.event),
                "on": json_date(entry.on),
                "description": text,
                "change": row.change,
                "lines": [{"line": each.label, "amount": each.balance} for each in row.postings],
                "balance": row.balance,
                "net_worth": row.net_worth,
            }
        )
    columns = (">Entry", "Date", ">Change", ">Balance", f">{view.game.net_worth}", "What")
    owed = {who: amount for who, amount in debts(view.campaign).items() if who == name}
    blocks: list[Block] = [
        Heading(f"{name}: statement to {view.as_of}"),
        Table(columns, rows),
        *in_debt(owed),
    ]
    return Report(_standing(view, character) | {"rows": data}, blocks)


@reads("statement", "statement Nova", CHAT)
@character_argument()
def statement(view: View, character: str) -> Report:
    """List every change to a character's balance and net worth."""
    return statement_report(view, view.character(character), view.statement(character))
