"""Roll Enhancement in the table's order: announce, roll, see what more Plot would do, decide."""

from collections.abc import Callable, Iterator
from typing import Any

import click
from msgspec.structs import replace

from plotledger.cli.chosen_ledger import ChosenLedger, chosen_ledger
from plotledger.cli.output import after_writing, say, show_receipt
from plotledger.cli.questions import Ask
from plotledger.cli.verbs import Options, Write
from plotledger.ledger import Command, Receipt, Refusal, Unconfirmed, parse_d100, parse_int
from plotledger.ledger.games.plot import commands, reports

# The value of --spend when it has no number: one point, with the rest still to be decided.
ANNOUNCED = "+"
# With any of these options, nothing is left to decide or nobody is to be asked.
NO_QUESTIONS = ("dry_run", "as_json", "replaces", "use")
EXTRA_UNCONFIRMED = (
    "The roll is stored, but the ledger went out of reach before it confirmed the extra Plot. "
    "Type the same number again: it will count once either way."
)


def parse_spend(text: str) -> int | str:
    return text if text == ANNOUNCED else parse_int(text)


def _parse_die(text: str) -> int | None:
    if text and not (text.isdecimal() and 1 <= parse_d100(text) <= 100):
        raise ValueError("Type the die, from 1 to 100. Ctrl-C withdraws the roll.")
    return parse_d100(text) if text else None


def _parse_extra_plot(offer: reports.Enhancement, text: str) -> int:
    if not (text or "0").removeprefix("+").isdecimal():
        raise ValueError("Type a number of points, or nothing to leave the roll as it is.")
    more = parse_int(text or "0")
    if more > offer.useful:
        raise ValueError(f"A result stops at 100, and {offer.useful} more is enough for that.")
    if more > offer.balance:
        raise ValueError(f"Type a number from 0 to the {offer.balance} that is left.")
    return more


def _advice(receipt: Receipt) -> Iterator[str]:
    for finding in receipt.findings:
        if isinstance(finding, commands.TwinsTaken):
            undo = "" if receipt.dry_run else "`undo` and "
            yield f"If it was another die, {undo}add --another-die."
        elif isinstance(finding, reports.WastedPlot) and not receipt.dry_run:
            yield "To keep that Plot, `undo` and type the same die with less."


def _preview(chosen: ChosenLedger, command: Command) -> Receipt:
    receipt = chosen.write(command, dry_run=True)
    if overdraft := receipt.overdraft:
        raise overdraft.refusal(receipt.name_of(overdraft.character))
    return receipt


def _add_plot(seen: Receipt, ask: Ask, write: Callable[[int], Receipt]) -> Receipt | None:
    """Offer more Plot for a die that has been seen. None if no more is spent."""
    [offer] = (each for each in seen.findings if isinstance(each, reports.Enhancement))
    if not offer.is_worth_asking:
        return None

    def spend(text: str) -> Receipt | None:
        try:
            return write(more) if (more := _parse_extra_plot(offer, text)) else None
        except Unconfirmed:
            if seen.dry_run:
                raise
            raise ValueError(EXTRA_UNCONFIRMED) from None
        except Refusal as refusal:
            raise ValueError(refusal) from None

    say(offer.offer())
    try:
        return ask("More Plot (Enter for none)", spend)
    except click.Abort:
        say(["The roll stands, with the Plot that was announced."])
        return None


class EnhancedRoll(Write):
    """A roll or a stunt. With Plot announced, it asks for what is left to decide."""

    def __init__(self, name: str, **settings: Any) -> None:
        super().__init__(name, advice=_advice, **settings)

    def build(self, options: Options) -> commands.FeatCommand:
        spend = 1 if options["spend"] == ANNOUNCED else options["spend"]
        command = super().build(options | {"spend": spend})
        assert isinstance(command, commands.FeatCommand)
        return command

    def _with_die(self, options: Options, die: int) -> Options:
        return options | ({"roll": die} if "roll" in options else {"values": (die,)})

    def invoke(self, context: click.Context) -> None:
        chosen = chosen_ledger(context)
        options, ask = chosen.options(context), chosen.ask
        has_die = bool(options.get("values")) or options.get("roll") is not None
        is_open = options["spend"] == ANNOUNCED or (options["spend"] and not has_die)
        if not (ask and is_open) or any(map(options.get, NO_QUESTIONS)):
            return super().invoke(context)
        if not has_die:
            # Whatever would be refused is refused before anyone picks up the dice.
            _preview(chosen, self.build(options))
            if die := ask("Die (Enter rolls it)", _parse_die):
                options, has_die = self._with_die(options, die), True
        settle = self._settle_typed_die if has_die else self._settle_drawn_die
        return settle(chosen, ask, self.build(options))

    def _settle_typed_die(
        self, chosen: ChosenLedger, ask: Ask, command: commands.FeatCommand
    ) -> None:
        """The table has seen this die, so it is written once, after the player has decided."""

        def write(more: int) -> Receipt:
            return chosen.write(replace(command, spend=(command.spend or 0) + more))

        receipt = _add_plot(_preview(chosen, command), ask, write) or write(0)
        show_receipt(receipt, advice=self.advice(receipt))

    def _settle_drawn_die(self, chosen: ChosenLedger, ask: Ask, command: Command) -> None:
        """The program's die is written before it is shown, so nobody can drop a bad one."""
        first = chosen.write(command)
        with after_writing(f"This was stored as entry {first.entries[0].number}"):
            final = _add_plot(
                first, ask, lambda more: chosen.write(commands.spend_after_roll(first, more))
            )
            show_receipt(final or first, as_new=bool(final))
