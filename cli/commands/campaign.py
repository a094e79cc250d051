"""Starting a campaign, and its rules."""

import click

from plotledger.cli.arguments import choice, pairs_option
from plotledger.cli.desk import desk
from plotledger.cli.output import Block, Heading, Report, Table, show
from plotledger.cli.receipts import show_receipt
from plotledger.cli.verbs import SIGNED, WRITING, does, group, reads, writes
from plotledger.cli.wording import NOT_WRITTEN, marked, rule_text
from plotledger.ledger import Command, Refusal, View, commands
from plotledger.ledger.api import opening_entry, start
from plotledger.ledger.dates import month_of, zone_named
from plotledger.ledger.games import DEFAULT_GAME, GAMES, game_named
from plotledger.ledger.names import starting_with
from plotledger.ledger.rules import settings

game_option = click.option("--game", type=choice(*GAMES), help=f"Default: {DEFAULT_GAME}.")


def _local_zone() -> str:
    from tzlocal import get_localzone_name

    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        raise Refusal("This machine's time zone is unclear. Add --timezone.") from None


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
    note: str,
    reason: str,
    replaces: int | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Start a campaign in a new ledger.

    With --replaces 1, correct the name or time zone of an existing one.
    """
    if replaces is not None:
        if game or rules:
            raise click.UsageError("A campaign keeps its game. Change rules with `rules set`.")
        ledger, command = desk().ledger, commands.rename_campaign(name, timezone)
        receipt = ledger.write(
            command, note=note, reason=reason, replaces=replaces, dry_run=dry_run
        )
        return show_receipt(ledger, receipt, dry_run, as_json=as_json)
    game, timezone = game or DEFAULT_GAME, zone_named(timezone or _local_zone()).key
    opening = opening_entry(name, game, timezone, dict(rules), note)
    if not dry_run:
        start(desk().location, opening)
    blocks = [f"#1  Opened {name}, playing {game_named(game).title}, with dates in {timezone}."]
    blocks.append(NOT_WRITTEN if dry_run else "Next: plotledger character add NAME --player PLAYER")
    done = "" if dry_run else "The campaign was started"
    return show(Report({"entries": [] if dry_run else [1]}, blocks, done=done), as_json=as_json)


@reads("show", "rules show stunt")
@click.argument("prefix", default="")
def show_rules(view: View, prefix: str) -> Report:
    """List the rules in force, or those that start with PREFIX."""
    campaign, table = view.campaign, settings(view.game.name)
    keys = starting_with(prefix, table) if prefix else list(table)
    if not keys:
        raise Refusal(f"No rule starts with {prefix!r}. Run `plotledger rules show` for all.")
    blocks: list[Block] = [Heading(f"{campaign.name}: rules on {view.as_of}")]
    for key in keys:
        value, setting = campaign.rules[key], table[key]
        blocks.append(marked(f"{key} = {rule_text(value)}", {"house rule": value != setting.value}))
        blocks.append(f"    {setting.about}")
    coming = [] if view.dated else view.coming_rules()
    house = [
        (month_of(since), key, value)
        for since, key, value in [*campaign.house_rules.values(), *coming]
    ]
    if house:
        rows = [(month, key, rule_text(value)) for month, key, value in house]
        blocks += ["", Heading("House rules"), Table(("From", "Rule", "Value"), rows)]
    changes = [{"from": month, "key": key, "value": value} for month, key, value in house]
    return Report(
        {"rules": {key: campaign.rules[key] for key in keys}, "house_rules": changes}, blocks
    )


@writes("set", "rules set stunt.fee 8 --from 2026-04", dated=False, context_settings=SIGNED)
@click.argument("key")
@click.argument("value")
@click.option("--from", "since", required=True, metavar="MONTH", help="The first month under it.")
def set_rule(key: str, value: str, since: str) -> Command:
    """Set a house rule. Earlier months keep the rules that they had."""
    return commands.set_rule(key, value, since)


rules = group("rules", "Show the rules, or set a house rule.", show_rules, set_rule)
