"""Announcing in the background, whichever program writes to the ledger."""

import threading
from collections.abc import Callable
from contextlib import closing
from typing import Self

from plotledger.ledger import refusals
from plotledger.ledger.api import Ledger
from plotledger.ledger.errors import ProgramFault, Refusal
from plotledger.ledger.store.codec import seal_of
from plotledger.ledger.table.announcing.announcer import Announcer
from plotledger.ledger.table.announcing.webhook import Webhook
from plotledger.ledger.table.live import SharedLedger

# After each failure the pause doubles, up to the longest.
POLL_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 60.0
# Long enough to record a post that is under way, and too short to hold up the end for a hung one.
CLOSING_SECONDS = 2


class Follower:
    """Posts whatever is new for as long as its `with` block lasts, on a thread of its own.

    `tell` is given each cause of a failure once, and None when posting works again. It is also
    given a `PostReplaced` for each message that Discord would not take, which holds nothing up.
    """

    def __init__(
        self,
        open_ledger: Callable[[], Ledger],
        webhook: Webhook,
        tell: Callable[[Exception | None], object],
    ) -> None:
        self._ledger, self._announcer = SharedLedger(open_ledger), Announcer(webhook)
        self._tell, self._told = tell, set[object]()
        # The seal up to which there is nothing left to post.
        self._seen = ""
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._thread.join(CLOSING_SECONDS)

    def _catch_up(self) -> None:
        with self._ledger.taken() as ledger:
            last = ledger.store.last()
            if (seal := seal_of(last, ledger.store.row(last))) != self._seen:
                for message in self._announcer.post_new(ledger):
                    if message.refused:
                        self._tell(message.warning())
                    if self._stopped.is_set():
                        return
                self._seen = seal
        if self._told:
            self._told.clear()
            self._tell(None)

    def _run(self) -> None:
        pause = 0.0
        with closing(self._ledger):
            while not self._stopped.wait(pause):
                try:
                    self._catch_up()
                    pause = POLL_SECONDS
                except refusals.AlreadyAnnouncing:
                    pause = POLL_SECONDS
                except refusals.WebhookGone as refusal:
                    # Discord restricts those who go on calling a webhook that is gone.
                    self._tell(refusal)
                    return
                except (Refusal, ProgramFault, OSError) as fault:
                    pause = min(2 * max(pause, POLL_SECONDS), LONGEST_PAUSE_SECONDS)
                    # A rate limit's words change as its time runs down, but it is one cause.
                    cause = type(fault) if isinstance(fault, refusals.Throttled) else str(fault)
                    if cause not in self._told:
                        self._told.add(cause)
                        self._tell(fault)
