"""Two processes taking alternate months, each reading its next while the other decides.

Only the state between months has to pass in order, so the work is split and none is repeated.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


def can_fork() -> bool:
    """Forking is safe only with one thread, and helps only with a second core."""
    from multiprocessing import current_process

    return (
        sys.platform == "linux"
        # A pool's worker is a daemon, and a daemon may have no children.
        and not current_process().daemon
        and threading.active_count() == 1
        and (os.process_cpu_count() or 1) > 1
    )


@contextmanager
def partner(work: Callable[[Connection], object]) -> Iterator[Connection]:
    """Run `work` in a child process. However it fails, this side sees only a closed pipe."""
    from multiprocessing import get_context

    context = get_context("fork")
    ours, theirs = context.Pipe()

    def run() -> None:
        ours.close()
        with suppress(BaseException):
            work(theirs)

    child = context.Process(target=run)
    with theirs:
        child.start()
    try:
        with ours:
            yield ours
    finally:
        child.join()
