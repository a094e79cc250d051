"""How a command that fails ends: its message and its exit status."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.ledger import ProgramFault, Refusal, Unconfirmed, refusals
from plotledger.ledger.reports import safe

# The exit status of a write that may or may not be stored.
UNCONFIRMED = 3


@contextmanager
def failures_explained(context: click.Context) -> Iterator[None]:
    """Turn whatever a user can meet into one of click's errors."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(
            safe(f"{where}{error.strerror}. Check the path and the disk.")
        ) from error
    except (Refusal, ProgramFault) as refusal:
        from plotledger.cli.ways_out import with_way_out

        # Leaving out a needed option is wrong usage, except on a line of a script.
        is_usage = isinstance(refusal, refusals.NotGiven) and not refusal.place
        error_for = click.UsageError if is_usage else click.ClickException
        raise error_for(with_way_out(refusal, chosen_ledger(context).game)) from refusal
    except Unconfirmed as doubt:
        click.echo(safe(f"Unconfirmed: {doubt}"), err=True)
        raise click.exceptions.Exit(UNCONFIRMED) from None
    except MemoryError:
        raise click.ClickException(
            "This computer ran out of memory. Split the script or the file up."
        ) from None
    except KeyboardInterrupt:
        raise click.ClickException(
            "Interrupted. A commit is whole or absent: `plotledger log` shows which."
        ) from None
