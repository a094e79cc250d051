"""Posting to the table's Discord channel, once or for as long as the site runs."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import click

from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.output import show
from plotledger.cli.verbs import DRY_RUN, JSON, does
from plotledger.ledger import Ledger, Refusal, refusals

webhook_option = click.option(
    "--webhook",
    metavar="URL",
    envvar="PLOTLEDGER_WEBHOOK",
    help="The Discord webhook to announce to. Default: $PLOTLEDGER_WEBHOOK.",
)


def _tell(fault: Exception | None) -> None:
    from plotledger.cli.ways_out import with_way_out

    if fault is None:
        click.echo("Announcements work again.", err=True)
    elif isinstance(fault, refusals.PostReplaced):
        click.echo(with_way_out(fault, None), err=True)
    else:
        is_final = isinstance(fault, refusals.WebhookGone)
        state = "have stopped" if is_final else "are held up, and will be tried again"
        click.echo(f"Announcements {state}. {with_way_out(fault, None)}", err=True)


def follower(
    open_ledger: Callable[[], Ledger], webhook: str | None
) -> AbstractContextManager[object]:
    from plotledger.ledger import table

    return table.Follower(open_ledger, table.Webhook(webhook), _tell) if webhook else nullcontext()


@does("announce", "announce\nannounce --dry-run", DRY_RUN, JSON)
@webhook_option
def announce(webhook: str | None, dry_run: bool, as_json: bool) -> None:
    """Post new closes, corrections and rulings to Discord.

    Each comes with its seal. It also says when ballots are open. The first run posts only the
    latest seal, and each later one goes on from the last post.
    """
    from plotledger.ledger import table

    if dry_run:
        return show(table.unannounced(chosen_ledger().ledger), as_json=as_json)
    if not webhook:
        raise click.UsageError("Set $PLOTLEDGER_WEBHOOK, or give --webhook URL.")
    announcer, report = table.Announcer(table.Webhook(webhook)), table.Announced([])
    try:
        for message in announcer.post_new(chosen_ledger().ledger):
            report.messages.append(message)
            if message.refused:
                _tell(message.warning())
    except Refusal:
        if report.messages:
            show(report, as_json=as_json)
        raise
    show(report, as_json=as_json, done="It was posted" if report.messages else "")
    raise click.exceptions.Exit(1 if any(each.refused for each in report.messages) else 0)
