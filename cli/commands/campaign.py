"""Starting a campaign, and its rules."""

from typing import Any

import click

from plotledger.cli.arguments import choice, pairs_option
from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.output import show, show_receipt
from plotledger.cli.verbs import SIGNED, WRITING, does, group, reads, writes
from plotledger.ledger import DEFAULT_GAME, GAMES, Command, View, commands, reports, start_campaign
from plotledger.ledger.reports import Report

game_option = click.option("--game", type=choice(*GAMES), help=f"Default: {DEFAULT_GAME}.")


def _local_zone() -> str:
    from tzlocal import get_localzone_name

    try:
        return get_localzone_name() or "UTC"
    except LookupError, ValueError:
        raise click.ClickException("This machine's time zone is unclear. Add --timezone.") from None


@does("init", "init 'Harbour Lights' --timezone Europe/Lisbon", *WRITING)
@click.argument("name")
@game_option
@click.option("--timezone", metavar="ZONE", help="Where dates are reckoned. Default: here.")
@pairs_option("--rule", "rules", str, "KEY=VALUE", "A house rule from the start.")
def init(
    name: str,
    game: str | None,
    timezone: str | None,
    rules: tuple[tuple[str, str], ...],
    dry_run: bool,
    as_json: bool,
    **details: Any,
) -> None:
    """Start a campaign in a new ledger.

    With --replaces 1, correct the name or time zone of an existing one.
    """
    if details["replaces"] is not None:
        if game or rules:
            raise click.UsageError("A campaign keeps its game. Change rules with `rules set`.")
        command = commands.rename_campaign(name, timezone).using(**details)
        show_receipt(chosen_ledger().write(command, dry_run=dry_run), as_json=as_json)
        return
    opening = start_campaign(
        chosen_ledger().location,
        name,
        game=game or DEFAULT_GAME,
        timezone=timezone or _local_zone(),
        rules=dict(rules),
        note=details["note"] or "",
        dry_run=dry_run,
    )
    advice = [] if dry_run else ["Next: plotledger character add NAME --player PLAYER"]
    done = "" if dry_run else "The campaign was started"
    show(reports.started(opening, dry_run=dry_run), as_json=as_json, advice=advice, done=done)


@reads("show", "rules show stunt")
@click.argument("prefix", default="")
def show_rules(view: View, prefix: str) -> Report:
    """List the rules in force, or those that start with PREFIX."""
    return reports.rules(view, prefix)


@writes(
    "set",
    "rules set stunt.fee 8 --from 2026-04",
    dated=False,
    needs=("since",),
    context_settings=SIGNED,
)
@click.argument("key")
@click.argument("value")
@click.option(
    "--from",
    "since",
    metavar="MONTH",
    help="The first month under it. Only a correction may leave it out.",
)
def set_rule(**typed: Any) -> Command:
    """Set a house rule. Earlier months keep the rules that they had."""
    return commands.set_rule(**typed)


rules = group("rules", "Show the rules, or set a house rule.", show_rules, set_rule)
