"""The two kinds of command, and the options that all of each kind share."""

from collections.abc import Callable
from typing import Any

import click

from plotledger.cli import arguments
from plotledger.cli.desk import desk_of
from plotledger.cli.output import Report, progress, show
from plotledger.cli.receipts import show_receipt
from plotledger.ledger import Command, Ledger, Receipt
from plotledger.ledger.draft import check_size

JSON = click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object.")
NOTE = click.Option(["--note"], default="", help="A remark to keep with the entry.")
DRY_RUN = click.Option(["--dry-run"], is_flag=True, help="Show the effect and write nothing.")
REASON = click.Option(["--reason"], default="", help="Why: for corrections and late entries.")
REPLACES = click.Option(
    ["--replaces"],
    type=arguments.entry_number,
    metavar="N",
    help="Correct entry N, typed again in full.",
)
ON = click.Option(
    ["--on"], type=arguments.day, metavar="DATE", help="The date of play. Default: today."
)
AGAIN = click.Option(["--again"], is_flag=True, help="Write it, though the book already has it.")
NEW_NAME = click.Option(
    ["--new"], is_flag=True, help="Take the name, though the sheet has a near one."
)
AS_OF = click.Option(
    ["--as-of"],
    type=arguments.day_or_month_end,
    metavar="DATE|MONTH",
    help="Up to this date of play.",
)
KNOWN_AT = click.Option(
    ["--known-at"],
    type=arguments.knowledge,
    metavar="N|TIME",
    help="As the book stood at this entry or time.",
)
CHAT = click.Option(["--chat"], is_flag=True, help="Print messages that are ready for Discord.")
BALLOTS = click.Option(["--ballots"], is_flag=True, help="Show scores. Keep this private.")
WRITING = (NOTE, REASON, REPLACES, DRY_RUN, JSON)
READING = (AS_OF, KNOWN_AT, JSON)
DETAILS = ("on", "note", "reason", "replaces", "again", "new")
# So that a bare -5 is an amount.
SIGNED = {"ignore_unknown_options": True}


class Verb(click.Command):
    """A command with an example, and shared options after its own."""

    def __init__(
        self, name: str, example: str, shared: tuple[click.Option, ...] = (), **settings: Any
    ) -> None:
        lines = "\n".join(f"  plotledger {line}" for line in example.splitlines())
        super().__init__(name, epilog=f"\b\nExample:\n{lines}", **settings)
        self.params += shared
        self.shared = shared


class Write(Verb):
    """Its function returns a `Command`, to be committed alone or as a line of a batch."""

    def __init__(
        self,
        name: str,
        dated: bool = True,
        slow: bool = False,
        extras: tuple[click.Option, ...] = (),
        size: Callable[[dict[str, Any]], int] = lambda _: 1,
        **settings: Any,
    ) -> None:
        super().__init__(name, shared=(*extras, *[ON] * dated, *WRITING), **settings)
        self._slow = slow
        # How many entries the options call for, so that too many are refused at once.
        self.size = size

    def build(self, options: dict[str, Any]) -> Command:
        assert self.callback
        check_size(self.size(options))
        details = {key: options.pop(key) for key in DETAILS if key in options}
        del options["dry_run"], options["as_json"]
        command: Command = self.callback(**options)
        return command.using(**details)

    def commit(self, ledger: Ledger, options: dict[str, Any]) -> Receipt:
        with progress(f"Running {self.name}", shown=self._slow):
            return ledger.write(self.build(dict(options)), dry_run=options["dry_run"])

    def invoke(self, context: click.Context) -> None:
        ledger, options = desk_of(context).ledger, context.params
        receipt = self.commit(ledger, options)
        show_receipt(ledger, receipt, options["dry_run"], as_json=options["as_json"])


class Read(Verb):
    """Its function takes a `View` and returns a `Report`."""

    def __init__(self, name: str, extras: tuple[click.Option, ...] = (), **settings: Any) -> None:
        super().__init__(name, shared=(*extras, *READING), **settings)

    def report(self, context: click.Context, options: dict[str, Any]) -> Report:
        assert self.callback
        ledger = desk_of(context).ledger
        view = ledger.read(as_of=options.pop("as_of"), known_at=options.pop("known_at"))
        report: Report = self.callback(view, **options)
        return report

    def invoke(self, context: click.Context) -> None:
        options = dict(context.params)
        as_json, as_chat = options.pop("as_json"), options.pop("chat", False)
        report = self.report(context, options)
        show(report, as_json=as_json, as_chat=as_chat)
        if not report.ok:
            context.exit(1)


def writes(
    name: str, example: str, cls: type[Write] = Write, **settings: Any
) -> Callable[[Callable[..., Command]], Write]:
    return click.command(name, cls=cls, example=example, **settings)


def reads(
    name: str, example: str, *extras: click.Option
) -> Callable[[Callable[..., Report]], Read]:
    return click.command(name, cls=Read, example=example, extras=extras)


def does(name: str, example: str, *shared: click.Option) -> Callable[[Callable[..., None]], Verb]:
    """A command that needs no open ledger, or opens it in its own way."""
    return click.command(name, cls=Verb, example=example, shared=shared)


def group(name: str, help: str, *commands: click.Command) -> click.Group:
    return click.Group(name, list(commands), help=help, epilog=commands[0].epilog)
