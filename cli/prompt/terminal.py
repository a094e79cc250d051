"""The prompt on a terminal: history, completion, a status line, and news as it comes."""

import asyncio
import textwrap
from functools import partial

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal

from plotledger.cli.output import say
from plotledger.cli.prompt.completion import TableCompleter
from plotledger.cli.prompt.lines import catch_up, show_news
from plotledger.cli.prompt.open_table import OpenTable
from plotledger.cli.prompt.text import LineReader
from plotledger.cli.questions import asking_until_answered
from plotledger.ledger.reports import Heading, safe

POLL_SECONDS = 0.25
STATUS_LINES = 3


def _status(table: OpenTable) -> str:
    """The status line. NUL stands in for spaces that must not break, as in a name and balance."""
    parts = "   ".join(safe(part).replace(" ", "\0") for part in table.session.status)
    width = max(20, get_app().output.get_size().columns - 1)
    lines = textwrap.fill(parts, width, break_on_hyphens=False, max_lines=STATUS_LINES)
    return lines.replace("\0", " ")


async def _watch(table: OpenTable) -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        # A slow database must not hold up the typing.
        await asyncio.to_thread(catch_up, table)
        if table.session.has_news:
            await run_in_terminal(partial(show_news, table))


def _answer(answers: PromptSession[str], question: str) -> str:
    try:
        return answers.prompt(f"{question}: ")
    except KeyboardInterrupt, EOFError:
        raise click.Abort from None


def read_lines(table: OpenTable) -> None:
    status = partial(_status, table)
    # Lines can hold scores, so their history is never written to a file.
    lines = PromptSession[str](
        "> ",
        completer=TableCompleter(table),
        complete_while_typing=False,
        reserve_space_for_menu=4,
        bottom_toolbar=status,
    )
    ask = asking_until_answered(partial(_answer, PromptSession[str](bottom_toolbar=status)))
    hint = [] if table.session.number else ["Begin one with `session add NAME...`."]
    say([Heading(table.session.view.campaign.name), table.session.dating(), *hint])
    say(["Type `help` for examples, and `quit` or Ctrl-D to leave."])
    while True:
        try:
            catch_up(table)
            show_news(table)
            line = lines.prompt(pre_run=partial(_start_watching, table))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        # What is pasted comes as one entry of several lines.
        pasted = line.split("\n")
        reader = LineReader(iter(pasted[:-1] if not pasted[-1].strip() else pasted), ask)
        reader.run(table, numbered=len(pasted) > 1)
        if reader.has_quit:
            return


def _start_watching(table: OpenTable) -> None:
    get_app().create_background_task(_watch(table))
