"""The table prompt's command."""

import click

from plotledger.cli.arguments import number_option
from plotledger.cli.verbs import does


@does("play", "play\nplay --session 3")
@number_option("--session", "The session. Default: tonight's, or one that was just back-dated.")
def play(session: int | None) -> None:
    """Run a session from a prompt that stays open.

    A roll is a name's first letters and the die. Any other command works too, without the word
    plotledger, and gets the session's date. Each line is its own commit. Type `help` there for
    examples. It reads a pipe too.
    """
    from plotledger.cli.prompt import run_prompt

    run_prompt(click.get_current_context().find_root(), session)
