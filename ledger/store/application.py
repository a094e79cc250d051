"""A campaign as an eventsourcing application: one aggregate sequence, whose versions are entries.

The sequence has no gaps and is appended to in order, so an entry's number is also its place in the
notification log. Aggregates, snapshots and projection runners are not used: they follow the order
of writing, and a campaign is folded in the order of play.
"""

import os
from abc import abstractmethod
from collections.abc import Iterable, Sequence

from plotledger.ledger.store.base import CHUNK, Conflict, Store
from plotledger.ledger.store.codec import ChainedEntry, NewRow, without_secret
from plotledger.ledger.store.private import PrivateChange, Query

# eventsourcing imports whatever this variable names, and its clock is never used here.
_tzinfo_topic = os.environ.pop("TZINFO_TOPIC", None)
try:
    from eventsourcing.application import Application
    from eventsourcing.domain import DomainEventProtocol
    from eventsourcing.persistence import (
        ApplicationRecorder,
        IntegrityError,
        JSONTranscoder,
        Mapper,
        Notification,
        PersistenceError,
        StoredEvent,
        Subscription,
        Tracking,
        TrackingRecorder,
    )
    from eventsourcing.utils import Environment, EnvType
finally:
    if _tzinfo_topic is not None:
        os.environ["TZINFO_TOPIC"] = _tzinfo_topic

__all__ = [
    "CampaignRecorder",
    "IntegrityError",
    "LedgerApplication",
    "PersistenceError",
    "Tracking",
]


class EntryMapper(Mapper[str]):
    """A stored event's topic is the month that its entry is dated in."""

    def __init__(self, store: Store) -> None:
        super().__init__(JSONTranscoder())
        self._store = store

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, ChainedEntry)
        return StoredEvent(domain_event.originator_id, *domain_event.row)

    def to_domain_event(self, stored_event: StoredEvent) -> ChainedEntry:
        """Checked against its hash, and without scores, since followers pass entries on."""
        store, row = self._store, (stored_event.originator_version, stored_event.state)
        [entry] = store.codec_without_scores.entries([row], store.row)
        return ChainedEntry(store.campaign, entry, without_secret(stored_event.state))


class CampaignRecorder(ApplicationRecorder):
    """One campaign's notification log, in a table that has no column for it and needs none."""

    store: Store

    def change_private(self, query: Query, change: PrivateChange) -> None:
        """`query` runs in the transaction of the commit, which other writers are waiting for."""
        store, tables = self.store, self.store.private_tables
        overtaken = change.last and query(
            f"SELECT 1 FROM {store.table} WHERE originator_id = :campaign"
            " AND originator_version = :following",
            campaign=store.campaign,
            following=change.last + 1,
        )
        if overtaken or tables.read(query, store.campaign) != change.before:
            raise Conflict
        if change.alters:
            tables.write(query, store.campaign, change.after)

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> list[Notification]:
        months = {f"month{index}": month for index, month in enumerate(topics)}
        among = f" AND topic IN ({', '.join(f':{name}' for name in months)})" if months else ""
        rows = self.store.select(
            "SELECT originator_version, topic, {state} FROM {ours}"
            f" AND originator_version BETWEEN :first AND :last{among} ORDER BY 1 LIMIT :limit",
            first=(start or 0) + (not inclusive_of_start),
            last=self.store.last() if stop is None else stop,
            limit=limit,
            **months,
        )
        campaign = self.store.campaign
        return [
            Notification(campaign, number, month, state, number) for number, month, state in rows
        ]

    def max_notification_id(self) -> int | None:
        return self.store.last() or None

    def subscribe(
        self, gt: int | None = None, topics: Sequence[str] = ()
    ) -> Subscription[ApplicationRecorder]:
        raise NotImplementedError("SQLite has no subscriptions, so followers poll on both stores")


class LedgerApplication(Application[str]):
    """Each kind of store gives it a recorder that owns the SQL."""

    log_section_size = CHUNK
    mapper: EntryMapper

    def __init__(self, store: Store, env: EnvType) -> None:
        self.store = store
        super().__init__({"ORIGINATOR_ID_TYPE": "text", **env})

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Without the process's variables, which could send a commit to memory and lose it."""
        return Environment(name, env)

    def construct_mapper(self) -> EntryMapper:
        return EntryMapper(self.store)

    @abstractmethod
    def tracking_recorder(self) -> TrackingRecorder:
        """The library's own, in the ledger's database. Its table may not exist yet."""

    def copy_in(self, rows: Iterable[NewRow], **options: object) -> None:
        """Record rows that are already on a chain, whose bytes must stay as they are."""
        stored = [StoredEvent(self.store.campaign, *row) for row in rows]
        self.recorder.insert_events(stored, **options)

    def entries_after(self, number: int, limit: int) -> list[ChainedEntry]:
        limit = max(0, min(limit, self.log_section_size))
        found = self.notification_log.select(number, limit, inclusive_of_start=False)
        return list(map(self.mapper.to_domain_event, found))
