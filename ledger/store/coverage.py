"""Proof that the months read hold every entry of one chain, each exactly once.

A file's schema and indexes are outside the hashes, so whoever holds it decides what a month's query
returns. But a month's rows are runs of chained entries, and each run has two ends: the hash that it
follows and the hash that it finishes on. Over all the months these ends pair off, leaving only the
chain's own start and finish, exactly when no entry is missing, repeated or swapped for another.
"""

import os
from hashlib import blake2b

from msgspec import Struct, field

from plotledger.ledger.store.codec import GENESIS, Runs


class Coverage(Struct, frozen=True):
    # Without a secret, a forger could craft ends that cancel one another.
    secret: bytes = field(default_factory=lambda: os.urandom(16))
    # The exclusive or of every end's keyed hash, in which a pair leaves nothing.
    unpaired: int = 0
    # The number and hash of the highest entry read.
    highest: tuple[int, bytes] = (0, GENESIS)

    def plus(self, *months: Runs) -> Coverage:
        unpaired = self.unpaired
        for end in (end for runs in months for end in runs.ends):
            unpaired ^= int.from_bytes(blake2b(end, digest_size=8, key=self.secret).digest())
        highest = max([self.highest, *((runs.last, runs.ends[-1]) for runs in months)])
        return Coverage(self.secret, unpaired, highest)

    def is_complete(self, last: int, last_hash: bytes) -> bool:
        chain = Runs([GENESIS, last_hash], last)
        return self.highest == (last, last_hash) and not self.plus(chain).unpaired
