"""Following the notification log, and posting each message once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from itertools import groupby
from operator import attrgetter

from plotledger.data.entries import Entry
from plotledger.ledger import refusals
from plotledger.ledger.api import Ledger
from plotledger.ledger.errors import StoreFault
from plotledger.ledger.read.history import History
from plotledger.ledger.store.base import CHUNK, LOCK_SECONDS, Store
from plotledger.ledger.table.announcing.messages import Message, messages
from plotledger.ledger.table.announcing.news import CommitNews
from plotledger.ledger.table.announcing.open_ballots import call_to_vote
from plotledger.ledger.table.announcing.webhook import Webhook
from plotledger.ledger.table.seals import calls_for_seal
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import counted

# Entries with nothing to post are recorded as read only in lots of this many, to spare writes.
MOST_READ_AGAIN = 1000
FIRST_SEAL = (
    "This is the book's seal so far. With it, anyone can check later that nothing up to here "
    "has been changed."
)


class Announced(Report):
    messages: list[Message]
    dry_run: bool = False

    def blocks(self) -> Iterator[Block]:
        for message in self.messages:
            yield from (*message.content.split("\n"), "")
        count = counted(len(self.messages), "message")
        if not self.messages:
            yield "There is nothing new to announce."
        else:
            yield f"Dry run: {count} would be posted." if self.dry_run else f"Posted {count}."


def _entries_between(ledger: Ledger, after: int, last: int) -> Iterator[Entry]:
    while page := ledger.follow(after, min(CHUNK, last - after)):
        yield from (each.entry for each in page)
        after = page[-1].entry.number


def _contents(ledger: Ledger, history: History, commit: list[Entry]) -> list[str]:
    """A commit's messages. A call to vote may lapse between tries, so it has to be the last."""
    found = []
    if any(calls_for_seal(each, history) for each in commit):
        view = ledger.read_without_scores(known_at=commit[-1].number)
        found += messages(CommitNews(view).lines(), view.seal)
    if call := call_to_vote(ledger, commit):
        found += messages(call)
    return found


def _waiting(ledger: Ledger) -> Iterator[Message]:
    position, history = ledger.store.position(), ledger.read_without_scores().history
    if not 0 < (after := position.entry()) <= history.last:
        # Nothing has been posted yet. A first post that failed keeps its seal, so no news is lost.
        after = begun if 0 < (begun := position.begun()) <= history.last else history.last
        [content] = messages([history.latest.name, "", FIRST_SEAL], history.seal(after))
        yield Message(after, 1, 1, content)
    for commit, entries in groupby(
        _entries_between(ledger, after, history.last), attrgetter("commit")
    ):
        if contents := _contents(ledger, history, list(entries)):
            for index in range(position.messages_of(commit), len(contents)):
                yield Message(commit, index + 1, len(contents), contents[index])


def _check_rights(store: Store) -> None:
    if store.is_players_copy:
        raise refusals.ReadOnlyCopy()
    if not store.shows_private:
        raise refusals.CannotAnnounce()


@contextmanager
def _turn(store: Store) -> Iterator[None]:
    """Wait for the lock, without which two programs would post the same messages."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        with store.announcing() as is_ours:
            if is_ours:
                yield
                return
        if time.monotonic() > deadline:
            raise refusals.AlreadyAnnouncing()
        time.sleep(0.1)


def unannounced(ledger: Ledger) -> Announced:
    """What would be posted now."""
    _check_rights(ledger.store)
    return Announced(list(_waiting(ledger)), dry_run=True)


class Announcer:
    def __init__(self, webhook: Webhook) -> None:
        self._webhook = webhook
        # The last message that was posted, so that a failure to record it does not repeat it.
        self._last_posted: Message | None = None

    def post_new(self, ledger: Ledger) -> Iterator[Message]:
        """Yields each message once it is posted and recorded. After a `NotPosted`, the rest wait.

        A message that has `refused` is only a stand-in, so show the GM its `warning()`.
        """
        store, position = ledger.store, ledger.store.position()
        _check_rights(store)
        with _turn(store):
            # A database can keep a position while its entries go back to a backup.
            if max(position.entry(), position.begun()) > (last := store.last()):
                store.forget_position()
            if not (position.entry() or position.begun()):
                store.check_can_track()
                position.record_messages(last, 0)
            for message in _waiting(ledger):
                yield self._post_and_record(store, message)
            if last - position.entry() > MOST_READ_AGAIN:
                position.record_entry(last)

    def _post(self, message: Message) -> Message:
        """Returns what Discord took. If it takes not even a bare notice, the message waits."""
        versions = [message, *message.stand_ins()]
        if self._last_posted in versions:
            return self._last_posted
        while True:
            try:
                self._webhook.post(versions[0].content)
                return versions[0]
            except refusals.PostRefused as refusal:
                del versions[0]
                if refusal.status != HTTPStatus.BAD_REQUEST or not versions:
                    raise

    def _post_and_record(self, store: Store, message: Message) -> Message:
        store.check_can_track()
        self._last_posted = self._post(message)
        try:
            if message.part == message.parts:
                store.position().record_entry(message.commit)
            else:
                store.position().record_messages(message.commit, message.part)
        except StoreFault as fault:
            raise refusals.PostNotRecorded(str(fault)) from fault
        return self._last_posted
