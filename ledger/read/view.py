"""The campaign as of one date, as it was known at one moment."""

from collections import defaultdict
from collections.abc import Container, Iterator
from datetime import date, timedelta
from functools import cached_property

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, Joined, RuleSet
from plotledger.ledger import refusals
from plotledger.ledger.read.foes import Foes
from plotledger.ledger.read.history import History
from plotledger.ledger.read.lookup import Versions, find_character, is_move
from plotledger.ledger.read.sessions import Sessions
from plotledger.ledger.read.timeline import timeline
from plotledger.ledger.text.dates import last_day, month_of
from plotledger.ledger.text.names import same
from plotledger.projections.campaign import Campaign, HouseRule, Session
from plotledger.projections.statements import StatementRow, last_change, purpose_of, statements


class View:
    """All that the GM may see, scores included. Players get a `PlayerView`."""

    def __init__(self, history: History, as_of: date | None, today: date) -> None:
        self.history, self.game = history, history.game
        self.as_of = as_of or today
        # Whether a date was asked for. Without one, coming house rules are listed too.
        self.dated = as_of is not None
        self.versions = Versions(history)

    @cached_property
    def campaign(self) -> Campaign:
        """The state at the end of this date."""
        return self.history.at(self.as_of)

    def state[C: Campaign](self, kind: type[C]) -> C:
        """The campaign with its game's own projections."""
        if not isinstance(self.campaign, kind):
            raise refusals.OtherGame(self.game.title, "report")
        return self.campaign

    def at(self, day: date) -> View:
        """The same knowledge, at another date."""
        return View(self.history, day, day)

    def through(self, month: str) -> View:
        """The view at a month's end, or at this view's date if that is earlier."""
        return self.at(min(self.as_of, last_day(month)))

    def _is_played(self, month: str) -> bool:
        """Voided entries, house rules and a close that paid nobody do not make a month of play."""
        events = (entry.event for entry in timeline(self.history.entries_in(month), self.as_of))
        return any(not isinstance(each, RuleSet) and getattr(each, "payouts", 1) for each in events)

    def months(self) -> list[str]:
        """Every calendar month from the first of play to the last, up to this date."""
        used = [
            month
            for month in self.history.months
            if month_of(START) < month <= month_of(self.as_of)
        ]
        if not (first := next(filter(self._is_played, used), None)):
            return [month_of(self.as_of)]
        months, last = [first], next(filter(self._is_played, reversed(used)))
        while months[-1] < last:
            months.append(month_of(last_day(months[-1]) + timedelta(days=1)))
        return months

    @property
    def seal(self) -> str:
        """Stands for every entry that this view knows of."""
        return self.history.last_seal

    def timeline(self, since: str = "") -> Iterator[Entry]:
        """The live entries in order of play, from the month `since` up to this date."""
        return self.history.timeline(self.as_of, since)

    def character(self, name: str) -> CharacterId:
        """Find a character by any name that they have had."""
        # A name may have passed to a newcomer since this date.
        then = {character.name: number for number, character in self.campaign.characters.items()}
        if found := same(name, then):
            return then[found]
        number = find_character(name, self.history.latest)
        if number not in self.campaign.characters:
            raise refusals.NotJoined(self.name_of(number), number, self.as_of)
        return number

    @cached_property
    def foes(self) -> Foes:
        return Foes(self.history, self.campaign)

    def fighter(self, name: str, among: Container[CharacterId] = ()) -> CharacterId:
        """Find a character or a foe."""
        return self.foes.find_fighter(name, self.campaign, self.as_of, among=among)

    def name_of(self, character: CharacterId) -> str:
        """The name at this date, or else the latest, even of someone who was voided."""
        for campaign in self.campaign, self.history.latest:
            if character in campaign.characters or character in campaign.foes:
                return campaign.name_of(character)
        if foe := self.history.foes.get(character):
            return foe.name
        voided = self.history.entry(character).event
        return voided.name if isinstance(voided, Joined) else f"#{character}"

    def session(self, number: int | None = None) -> tuple[int, Session]:
        """A session by number, or the latest by this date."""
        sessions = Sessions(self.history, self.campaign)
        number = sessions.chosen(number)
        if (held := sessions[number]).on > self.as_of:
            raise refusals.LaterSession(number, held.on)
        return number, held

    def statement(self, name: str) -> list[StatementRow]:
        """Every change to a character's balance and net worth."""
        character = self.character(name)
        return self.statements(only=character)[character]

    def statements(
        self, only: CharacterId | None = None, since: str = ""
    ) -> dict[CharacterId, list[StatementRow]]:
        """Each character's rows from a month on, with the version that last changed each."""
        versions, until = defaultdict[int, list[Entry]](list), month_of(self.as_of)

        def entries() -> Iterator[Entry]:
            for month in (each for each in self.history.months if since <= each <= until):
                posted = self.history.posted_in(month)
                for entry in posted:
                    versions[entry.original].append(entry)
                yield from timeline(posted, self.as_of)

        found = statements(entries(), only, self.history.before(since).accounts)
        for character, rows in found.items():
            for row in (row for row in rows if row.entry.replaces):
                known = versions[row.entry.original]
                if known[0].replaces or any(map(is_move, known)):
                    known = self.versions.of(row.entry.original)
                row.changed_by = last_change(known, character)
        return found

    def purpose(self, entry: Entry) -> str:
        """What a grant or a story change was for, which the reason for correcting it is not."""
        if not (entry.event.needs_reason and entry.replaces):
            return entry.reason
        versions = self.versions.of(entry.replaces)
        return purpose_of([each for each in versions if each.number <= entry.number])

    def coming_rules(self) -> list[HouseRule]:
        return [rule for rule in self.history.latest.house_rules.values() if rule[0] > self.as_of]
