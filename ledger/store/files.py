"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from plotledger.ledger.errors import AlreadyExists, StoreFault


@contextmanager
def staged(target: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield an empty private file that takes the target's name if the block succeeds."""
    if not overwrite and os.path.lexists(target):
        raise AlreadyExists(
            f"{target} already exists, and overwriting it could lose something. "
            "Choose another name."
        )
    if not target.parent.is_dir():
        raise StoreFault(f"There is no folder {target.parent}. Create it, or check the path.")
    temporary = target.parent / f".plotledger-{os.urandom(8).hex()}.tmp"
    try:
        temporary.touch(mode=0o600, exist_ok=False)
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        if not overwrite:
            # Claims the name, in case another process has taken it meanwhile.
            target.touch(exist_ok=False)
        temporary.replace(target)
    except OSError as error:
        raise StoreFault(
            f"Cannot write {target}: {error.strerror}. Choose another path."
        ) from error
    finally:
        temporary.unlink(missing_ok=True)
