"""Two processes taking alternate months, each reading its next while the other decides.

Only the state between months has to pass in order, so the work is split and none is repeated.
"""

import marshal
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO


class Dropped(Exception):
    """The other process has stopped."""


class Relay:
    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def take(self) -> bytes:
        try:
            return bytes(marshal.load(self._incoming))
        except EOFError:
            raise Dropped from None

    def give(self, baton: bytes) -> None:
        try:
            marshal.dump(baton, self._outgoing)
            self._outgoing.flush()
        except BrokenPipeError:
            raise Dropped from None


def can_fork() -> bool:
    """Forking is safe only with one thread, and helps only with a second core."""
    return (
        sys.platform == "linux"
        and threading.active_count() == 1
        and len(os.sched_getaffinity(0)) > 1
    )


@contextmanager
def partner(work: Callable[[Relay], object]) -> Iterator[Relay]:
    """Run `work` in a child process. However it fails, this side sees only `Dropped`."""
    (down_out, down_in), (up_out, up_in) = os.pipe(), os.pipe()
    child = os.fork()
    ends, others = ((up_out, down_in), (down_out, up_in))[:: 1 if child else -1]
    for end in others:
        os.close(end)
    try:
        with (
            suppress(BrokenPipeError),
            os.fdopen(ends[0], "rb") as incoming,
            os.fdopen(ends[1], "wb") as outgoing,
        ):
            if child:
                yield Relay(incoming, outgoing)
            else:
                work(Relay(incoming, outgoing))
    finally:
        if not child:
            os._exit(0)
        os.waitpid(child, 0)
