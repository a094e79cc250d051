"""Adding Plot characters, and what the story does to them."""

from typing import Any, get_args

import click
import msgspec

from plotledger.cli.arguments import (
    character_argument,
    choice,
    flag,
    named,
    number_option,
    pairs_option,
    whole,
)
from plotledger.cli.text_files import MEGABYTE, decoded, read_bytes
from plotledger.cli.verbs import NEW_NAME, writes
from plotledger.data.games.plot import Origin, Possession
from plotledger.ledger import Command, Refusal
from plotledger.ledger.games.plot import commands
from plotledger.ledger.games.plot.sheets import OpeningSheet

DEEPEST_KEY = 100
ORIGINS = choice(*get_args(Origin))


def _prior_rolls(text: str) -> tuple[int, int]:
    if text.count(":") != 1:
        raise ValueError("write it as COUNT:SUM, such as 40:2013.")
    count, total = map(whole, text.split(":"))
    return count, total


def _keys(table: dict[str, Any]) -> dict[str, Any]:
    plain = {
        key.strip().lower().replace("-", "_").replace(" ", "_"): value
        for key, value in table.items()
    }
    if len(plain) < len(table):
        raise ValueError("a key is given twice, in two spellings")
    return plain


def _read_sheet(file: str) -> dict[str, Any]:
    text = decoded(read_bytes(file, MEGABYTE), file)
    # The parser's memory grows with the square of a dotted key's length.
    if any(line.count(".") > DEEPEST_KEY for line in text.split("\n")):
        raise ValueError(f"a line has over {DEEPEST_KEY} dots")
    fields = _keys(msgspec.toml.decode(text))
    for key, value in fields.items():
        if key.endswith("_origin") and isinstance(value, str):
            fields[key] = value.strip().lower()
        elif key == "prior_rolls" and isinstance(value, str):
            fields[key] = _prior_rolls(value)
        elif key == "stunts" and isinstance(value, dict):
            fields[key] = {
                name: _keys(each) if isinstance(each, dict) else each
                for name, each in value.items()
            }
    return fields


@writes(
    "add",
    "character add Nova --player Ana --power Flight=Remarkable\ncharacter add --sheet nova.toml",
)
@click.argument("name", required=False)
@click.option("--player", metavar="PLAYER", help="Who plays them.")
@click.option(
    "--sheet", "file", type=click.Path(), metavar="FILE", help="A TOML sheet. Options add to it."
)
@number_option("--balance", "Plot in hand. Default: 0.")
@number_option("--net-worth", "Net worth so far. Default: 0.")
@pairs_option("--ability", "abilities", str, "NAME=RANK", "An ability. Default: Typical.")
@click.option("--resources", metavar="RANK", help="Default: Typical.")
@pairs_option("--power", "powers", str, "NAME=RANK", "A power.")
@click.option("--talent", "talents", multiple=True, metavar="NAME", help="A talent.")
@click.option("--contact", "contacts", multiple=True, metavar="NAME", help="A contact.")
@pairs_option("--ally", "allies", str, "NAME=RANK", "An ally and their Resources.")
@click.option(
    "--suit", multiple=True, metavar="TRAIT", help="A trait that is part of a Power Suit."
)
@click.option("--attribute-origin", type=ORIGINS, help="Default: innate.")
@click.option("--power-origin", type=ORIGINS, help="Default: innate.")
@click.option(
    "--prior-rolls",
    type=_prior_rolls,
    metavar="COUNT:SUM",
    help="The player's d100s before this ledger.",
)
def add(file: str | None, **options: Any) -> Command:
    """Add a character, new or already in play.

    Before the first session, no --on means from the start.
    """
    try:
        fields = _read_sheet(file) if file else {}
        for key, value in options.items():
            if key in ("abilities", "powers", "allies"):
                fields[key] = fields.get(key, {}) | named(value, "name")
            elif key in ("talents", "contacts", "suit"):
                fields[key] = fields.get(key, []) + list(value)
            elif value is not None:
                fields[key] = value
        if not {"name", "player"} <= fields.keys():
            raise click.UsageError("A character needs a NAME and --player, here or on the sheet.")
        return commands.add_character(msgspec.convert(fields, OpeningSheet))
    except (msgspec.DecodeError, ValueError, TypeError, RecursionError) as error:
        raise Refusal(
            f"{file} is not a character sheet: {error}. See docs/plot.md for its form."
        ) from None


@writes(
    "story",
    "story Nova trait Strength 4 --reason 'Drained'\n"
    "story Nova power Flight --lost --reason 'Clipped wings'",
    extras=(NEW_NAME,),
)
@character_argument()
@click.argument("what", type=choice(*get_args(Possession)))
@click.argument("name")
@click.argument("rank", required=False)
@flag("--lost", help="The character no longer has it.")
@click.option("--suit/--no-suit", default=None, help="Mark or unmark it as part of a Power Suit.")
def story(
    character: str, what: Possession, name: str, rank: str | None, lost: bool, suit: bool | None
) -> Command:
    """Record a free change that the story made. Needs --reason.

    `trait` changes a rank on the sheet; the other kinds give something new, or take it away.
    """
    return commands.story(character, what, name, rank, lost=lost, suit=suit)


@writes("hinder", "hinder Nova Flight --columns 2\nhinder Nova Flight --lift")
@character_argument()
@click.argument("power")
@number_option("--columns", "How many columns down. Default: 1.", default="1")
@flag("--lift", help="End the hindrance.")
def hinder(character: str, power: str, columns: int, lift: bool) -> Command:
    """Shift a power's rolls, and its stunts', down for a while."""
    return commands.hinder(character, power, 0 if lift else columns)
