"""What Tab offers at the prompt: commands, their options, characters, traits and stunts."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from plotledger.cli.arguments import CHARACTER
from plotledger.cli.commands.batch import words_of
from plotledger.cli.prompt.lines import command_names
from plotledger.cli.prompt.open_table import OpenTable
from plotledger.cli.prompt.rolls import is_dice
from plotledger.ledger import Refusal, matching, reports
from plotledger.ledger.reports import safe

# The last of these is the word being typed, which may have a quote that is still open.
WORD = re.compile(r"""(?:[^\s'"]|'[^']*'?|"[^"]*"?)+""")
# What can be typed, and a few words about it.
Offers = dict[str, str]


class TableCompleter(Completer):
    def __init__(self, table: OpenTable) -> None:
        self._table = table

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        typed = next((each[0] for each in WORD.finditer(line) if each.end() == len(line)), "")
        offers: Offers = {}
        with suppress(Refusal), self._table.taken():
            offers = self._offers(words_of(line.removesuffix(typed)), typed)
        start = typed.strip("'\"")
        for name in matching(start, offers) if start else offers:
            word = safe(name)
            word = word if re.fullmatch(r"[-\w.]+", word) else shlex.quote(word)
            yield Completion(f"{word} ", -len(typed), safe(name), safe(offers[name]))

    def _characters(self) -> Offers:
        session = self._table.session
        everyone = *session.cast.values(), *session.view.campaign.characters.values()
        return {each.name: each.player for each in everyone if not each.retired}

    def _sheet(self, character: str) -> Offers:
        session = self._table.session
        with suppress(Refusal):
            sheet = reports.sheet(session.view, session.character(character)).own
            return self._table.shorthand.names(sheet)
        return {}

    def _offers(self, words: list[str], typed: str) -> Offers:
        names = command_names(self._table)
        if not words:
            return self._characters() | dict.fromkeys(names, "")
        if words[0].lower() == "help":
            return dict.fromkeys(names, "")
        if words[0].lower() in names:
            return self._for_command(words, typed)
        # A character follows the dice of the one before.
        start = max((index + 1 for index, word in enumerate(words) if is_dice(word)), default=0)
        return self._sheet(words[start]) if words[start:] else self._characters()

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
        return self._sheet(words[0]) if words else {}
