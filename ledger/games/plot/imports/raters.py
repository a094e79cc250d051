"""Who gave each of a session's responses: a player, a guest, the Producer, or nobody known."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, datetime

from msgspec import Struct

from plotledger.data.events import CharacterId
from plotledger.data.private import Voter
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.errors import BadFile
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots
from plotledger.ledger.games.plot.box.voters import ANONYMOUS, GUEST, PRODUCER
from plotledger.ledger.games.plot.imports.problems import Problems
from plotledger.ledger.games.plot.refusals import ProducerNotTold, RatesEveryone, UnknownRater
from plotledger.ledger.importers.records import PRODUCER_NAMES, Answer, Response, is_filled
from plotledger.ledger.read.players import Players
from plotledger.ledger.text.dates import is_date_only, night_of
from plotledger.ledger.text.names import LONGEST_NAME, checked_name, find, folded
from plotledger.ledger.write.draft import Draft

# What a nickname is mapped to if its answers are left out.
IGNORED = ""


class Row(Struct):
    """A response to one session, by character."""

    response: Response
    time: datetime | None
    answers: dict[CharacterId, Answer]
    # If it is late, the sessions that it would otherwise be taken for.
    later: Sequence[int] = ()
    # Only its timestamp says which session it is for.
    by_time: bool = False
    # None until it is known, and if it is left out.
    voter: Voter | None = None

    def rates(self, who: CharacterId) -> bool:
        return is_filled(self.answers.get(who, ()))

    def days_after(self, played: date) -> int:
        """How long after a session it came. It is 0 if more than its time speaks for that one."""
        if not (self.time and self.by_time):
            return 0
        return (
            (self.time.date() if is_date_only(self.time) else night_of(self.time)) - played
        ).days


def remember_nicknames(draft: Draft, maps: Mapping[str, str]) -> None:
    """Keep nicknames off the chain, where one beside a late ballot would name its voter."""
    cast = draft.references.characters.values()
    known = {each.name: each.player_id for each in cast} | Players(draft.references).by_name
    for nickname, meant in maps.items():
        if folded(meant) in (IGNORED, GUEST, *PRODUCER_NAMES):
            target = folded(meant)
        else:
            target = known[find(meant, known, "player")]
        draft.private.register.nicknames[folded(checked_name(nickname))] = target


class Raters:
    def __init__(
        self, ballots: SessionBallots, nicknames: Mapping[str, str], problems: Problems
    ) -> None:
        self._ballots, self._nicknames, self._problems = ballots, nicknames, problems
        self._voters, self._session = ballots.voters, ballots.session

    def identify_named(self, rows: list[Row], producer: str | None) -> list[Row]:
        """Give the rows that have a name their voter, and return those of ignored raters."""
        named = [row for row in rows if row.response.rater]
        keys = {folded(row.response.rater) for row in named}
        found = {key: self._voters.named(key, self._nicknames) for key in keys}
        if producer and folded(producer) in found:
            found[folded(producer)] = PRODUCER
        voted = self._ballots.anyone_voted()
        # Whoever has not voted may be behind any name, and a player's self-rating would count.
        all_voted = {*found.values(), *voted} >= {PRODUCER, *self._voters.players.values()}
        guests, ignored = self._ballots.guests_voted(), []
        # Known guests have the first claim to the seats.
        for row in sorted(named, key=lambda row: found[folded(row.response.rater)] is None):
            name, key = row.response.rater, folded(row.response.rater)
            if isinstance(voter := found[key], int):
                row.voter = voter
            elif self._nicknames.get(key) == IGNORED:
                ignored.append(row)
            elif key in guests:
                row.voter = key
            else:
                near = None if voter else self._voters.near(name)
                has_seat = len(guests) < self._session.guests
                if has_seat and (voter or (all_voted and not near)):
                    row.voter = key
                    guests.add(key)
                else:
                    players, number = list(self._voters.players), self._ballots.number
                    unknown = UnknownRater(name[:LONGEST_NAME], number, players, near, has_seat)
                    self._problems.add(unknown, row.response)
        return ignored

    def identify_nameless(self, rows: list[Row], rules: PlotRules) -> None:
        """Give the rows that have no name their voter."""
        with_names = {
            row.response.sheet for row in rows if row.response.rater and row.voter != PRODUCER
        }
        nameless = []
        for row in (row for row in rows if not row.response.rater):
            if row.response.sheet in with_names:
                blank = BadFile("It has scores, but does not say whose. Fill that in.")
                self._problems.add(blank, row.response)
            else:
                nameless.append(row)
        # The rows that rate every character.
        full_rows = [row for row in nameless if all(map(row.rates, self._session.players))]
        if nameless and all(row.voter != PRODUCER for row in rows):
            if producers := self._producers(full_rows, rules):
                producers.voter = PRODUCER
                full_rows.remove(producers)
            elif not any(map(self._ballots.producer, self._session.players)):
                self._problems.add(
                    ProducerNotTold(self._ballots.number),
                    *(row.response for row in full_rows or nameless),
                )
                return
        if len(full_rows) > self._session.guests:
            self._problems.add(RatesEveryone(), *(row.response for row in full_rows))
        seen = Counter[object]()
        for row in (row for row in nameless if row.voter is None):
            # With no name, an answer is known again by its minute, or else by its place.
            minute = f"{row.time:%H:%M}" if row.time else ""
            seen[key := (minute, *row.answers)] += 1
            row.voter = self._left_out(row) or f"{ANONYMOUS}{minute} {seen[key]}"

    def _producers(self, full_rows: list[Row], rules: PlotRules) -> Row | None:
        """The Producer's row, if it can be told. Only the Producer and guests rate everyone."""
        cast = {who: self._ballots.producer(who) for who in self._session.players}
        if known := {who: scores for who, scores in cast.items() if scores}:
            return next((row for row in full_rows if known.items() <= row.answers.items()), None)
        low, high = rules.ratings.producer_range
        allowed = [
            row
            for row in full_rows
            if all(low <= (score or low) <= high for who in cast for score in row.answers[who])
        ]
        is_certain = len(allowed) == 1 and len(full_rows) == self._session.guests + 1
        return allowed[0] if is_certain else None

    def _left_out(self, row: Row) -> Voter | None:
        """The player whose own characters are exactly those that a nameless row leaves out."""
        owner = self._voters.owner
        unrated = {who for who in owner if not row.rates(who)}
        player = owner[min(unrated)] if unrated else None
        theirs = {who for who in owner if owner[who] == player}
        is_grid = row.answers.keys() >= owner.keys()
        return player if is_grid and unrated == theirs else None
