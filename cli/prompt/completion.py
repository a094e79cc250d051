"""What Tab offers at the prompt: commands, their options, characters, traits and stunts."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from plotledger.cli.arguments import CHARACTER
from plotledger.cli.prompt.lines import command_names
from plotledger.cli.prompt.open_table import OpenTable
from plotledger.cli.prompt.rolls import is_against, is_dice, take_character
from plotledger.cli.words import words_of
from plotledger.ledger import Refusal, matching, starting_with
from plotledger.ledger.reports import safe

# A word of the line. The one being typed may have a quote that is still open.
WORD = re.compile(r"""(?:[^\s'"]|'[^']*'?|"[^"]*"?)+""")
# What can be typed, and a few words about it.
Offers = dict[str, str]


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"[-\w.]+", name) else shlex.quote(name)


class TableCompleter(Completer):
    def __init__(self, table: OpenTable) -> None:
        self._table = table

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        starts = [each.start() for each in WORD.finditer(line)]
        if not line[-1:].strip():
            starts.append(len(line))
        # A name of two words may have been begun without quotes.
        for start in starts[-2:]:
            if found := self._completions(line[:start], line[start:], whole=start != starts[-1]):
                yield from found
                return

    def _completions(self, before: str, typed: str, *, whole: bool) -> list[Completion]:
        offers: Offers = {}
        with suppress(Refusal), self._table.taken():
            offers = self._offers(words_of(before), typed)
        start = typed.strip("'\"")
        if whole:
            names = starting_with(start, offers) if start[-1:].strip() else []
        else:
            names = matching(start, offers) if start else list(offers)
        return [
            Completion(f"{_quoted(safe(name))} ", -len(typed), safe(name), safe(offers[name]))
            for name in names
        ]

    def _characters(self) -> Offers:
        session = self._table.session
        everyone = *session.cast.values(), *session.view.campaign.characters.values()
        foes = dict.fromkeys(session.foes.values(), "foe")
        return {each.name: each.player for each in everyone if not each.retired} | foes

    def _sheet(self, character: str) -> Offers:
        with suppress(Refusal):
            return self._table.shorthand.names(self._table.session.sheet(character))
        return {}

    def _offers(self, words: list[str], typed: str) -> Offers:
        names = command_names(self._table)
        if not words:
            return self._characters() | dict.fromkeys(names, "")
        if words[0].lower() == "help":
            return dict.fromkeys(names, "")
        if words[0].lower() in names:
            return self._for_command(words, typed)
        if typed.startswith("-"):
            return self._for_command(["roll"], typed)
        if is_against(words[-1], self._table):
            return self._characters()
        character = take_character(words, self._table)
        while dice := [index for index, word in enumerate(words) if is_dice(word)]:
            # Another character follows the dice.
            if not (words := list(dropwhile(is_dice, words[dice[0] :]))):
                return self._characters()
            character = take_character(words, self._table)
        return self._sheet(character)

    def _for_command(self, words: list[str], typed: str) -> Offers:
        root = self._table.root
        command: click.Command | None = root.command
        while isinstance(command, click.Group):
            if not words:
                return dict.fromkeys(command.commands, "")
            command, words = command.get_command(root, words[0].lower()), words[1:]
        if not command:
            return {}
        if typed.startswith("-"):
            options = (each for each in command.params if isinstance(each, click.Option))
            return {each.opts[0]: each.help or "" for each in options}
        return self._for_value(command, words)

    def _for_value(self, command: click.Command, words: list[str]) -> Offers:
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        option = next((each for each in command.params if words and words[-1] in each.opts), None)
        slot = option or (arguments[min(len(words), len(arguments) - 1)] if arguments else None)
        if slot and isinstance(slot.type, click.Choice):
            return dict.fromkeys(slot.type.choices, "")
        if slot and slot.type is CHARACTER:
            return self._characters()
        # An option with a name for its value, such as DATE, takes nothing from a sheet.
        return self._sheet(words[0]) if words and not (option and option.metavar) else {}
