"""The commands that several games, but not all, have."""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click
from msgspec import UNSET

from plotledger.cli.arguments import character_argument, flag, player_option
from plotledger.cli.verbs import CHAT, DROP, NEW_NAME, Write, reads, writes
from plotledger.ledger import Command, View, commands, parse_int, reports, same
from plotledger.ledger.reports import Report, listed


@writes("spend", "spend Nova 1 'a hint'")
@character_argument()
@click.argument("amount", type=parse_int)
@click.argument("purpose")
def spend(character: str, amount: int, purpose: str) -> Command:
    """Spend at a price that the GM names."""
    return commands.spend(character, amount, purpose)


def adds_character(example: str) -> Callable[[Callable[..., Command]], Write]:
    """Makes a game's `character add`, with the name and the player before its own options."""
    write = writes("add", example, extras=(NEW_NAME, DROP), needs=("name", "player"))
    name = click.argument("name", required=False)
    return lambda command: write(name(player_option(command)))


def story_words(kinds: Sequence[str]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Reads [KIND] NAME [VALUE], and passes them to a `story` as `what`, `trait` and `value`."""

    def decorate(story: Callable[..., Command]) -> Callable[..., Command]:
        @character_argument()
        @click.argument("words", metavar="[KIND] NAME [VALUE]", nargs=-1, required=True)
        @flag("--lost", help="The character no longer has it.")
        @wraps(story)
        def command(words: tuple[str, ...], **typed: Any) -> Command:
            # A trait may itself be called Power or Focus, and is then followed by its value.
            has_value = len(words) > 1 and re.fullmatch(r"[-+−]?\d+[-+−]?", words[-1])
            rest, value = (words[:-1], words[-1]) if has_value else (words, None)
            kind = same(rest[0], ["trait", *kinds]) if rest[1:] else None
            if len(rest) > 1 + bool(kind):
                raise click.UsageError(
                    f"After the character come [KIND] NAME [VALUE], and not {' '.join(words)!r}. "
                    f"KIND is {listed(kinds, 'or')}, VALUE is a number, and a NAME of several "
                    "words needs quotes."
                )
            return story(trait=rest[-1], value=value, what=kind or UNSET, **typed)

        return command

    return decorate


def whole_number(value: str | None) -> int | None:
    try:
        return None if value is None else parse_int(value)
    except ValueError as error:
        raise click.UsageError(str(error)) from None


@reads("explain", "explain Nova 2026-03", CHAT)
@character_argument()
@click.argument("month")
def explain(view: View, character: str, month: str) -> Report:
    """Itemise a character's month, and how it was restated."""
    return reports.explain(view, character, month)
