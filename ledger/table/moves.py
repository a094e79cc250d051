"""What a seat may write. It is checked in the commit itself, so no handover can slip between."""

from collections.abc import Sequence
from datetime import date

import msgspec
from msgspec.structs import replace

from plotledger.data.events import CharacterId
from plotledger.data.inbox import Raised, Requested
from plotledger.data.private import Seat
from plotledger.data.rules.table import SettingKey
from plotledger.ledger.read.clock import Stamp
from plotledger.ledger.read.sessions import Sessions
from plotledger.ledger.table.answers import OpenDispute, Withdraw
from plotledger.ledger.table.game_table import SeatCommand, Wish, table_for
from plotledger.ledger.table.prices import AgreedPrices, quote
from plotledger.ledger.table.refusals import AlreadyAsked, NotAtTheTable, NotYours, TooManyWaiting
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.names import folded
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft
from plotledger.projections.campaign import Campaign, Character, InboxItem, Session

# One player's requests and disputes that have no answer.
MOST_WAITING = 50


def is_own(seat: Seat, character: Character) -> bool:
    return seat.role == "player" and folded(character.player_id) == folded(seat.identity)


def is_author(seat: Seat, item: InboxItem, campaign: Campaign) -> bool:
    """A dispute must be about her own character too, since the GM may sign with her name."""
    is_hers = not item.disputes or is_own(seat, campaign.characters[item.character])
    return seat.role == "player" and item.author == seat.identity and is_hers


def tonight(sessions: Sessions, stamp: Stamp, closed_through: str) -> dict[int, Session]:
    """Today's sessions, and in the small hours last night's. The latest comes last."""
    days = (day for day in (stamp.night, stamp.today) if month_of(day) > closed_through)
    return {number: held for day in days for number, held in sessions.held_on(day).items()}


def night_of_play(draft: Draft, who: CharacterId) -> date:
    """The date for a player's roll. Low dice earn Plot, so she must be in a session tonight."""
    known = draft.references
    sessions = tonight(known.sessions, draft.stamp, known.closed_through).values()
    if days := [held.on for held in sessions if who in held.players]:
        return days[-1]
    raise NotAtTheTable(known.characters[who].name)


def _sign(draft: Draft, seat: Seat) -> None:
    """Mark the request or dispute just staged as hers. Refuse a repeat, or one too many."""
    inbox, entry = draft.history.latest.inbox, draft.staged[-1].entry
    waiting = {number: each for number, each in inbox.items() if not each.answer}
    if sum(each.author == seat.identity for each in waiting.values()) >= MOST_WAITING:
        raise TooManyWaiting(MOST_WAITING)
    new = entry.event
    assert isinstance(new, Raised)
    for number in (number for number, each in waiting.items() if each.character == new.character):
        if replace(draft.history.entry(number).event, player_id="") == new:
            raise AlreadyAsked(number)
    draft.amend(replace(entry, event=replace(new, player_id=seat.player_id)))


class Move(Command, frozen=True, tag="table.move"):
    """A command as a seat sends it. One that needs the GM's consent becomes a request."""

    seat: Seat
    wanted: Command
    # The price that the seat was shown. At any other, it is refused.
    price: int | None = None

    def stage(self, draft: Draft) -> Sequence[Report] | None:
        seat, wanted = self.seat, self.wanted.using(new=self.new)
        draft.part(AgreedPrices).shown = self.price
        if isinstance(wanted, SeatCommand):
            return wanted.stage_for(draft, seat)
        if seat.role == "gm":
            return draft.run(wanted)
        # With a reason, or by naming an earlier entry, a player could change the book's past.
        if seat.role != "player" or wanted.reason or wanted.replaces or getattr(wanted, "use", 0):
            raise NotYours()
        return self._as_player(draft, replace(wanted, on=None))

    def _own_character(self, draft: Draft, command: Command) -> CharacterId:
        who = draft.character(getattr(command, "character", ""))
        if not is_own(self.seat, draft.references.characters[who]):
            raise NotYours()
        return who

    def _as_player(self, draft: Draft, wanted: Command) -> Sequence[Report] | None:
        table = table_for(draft.history.game.name)
        if isinstance(wanted, table.rolls):
            dated = replace(wanted, on=night_of_play(draft, self._own_character(draft, wanted)))
            if not table.may_roll(draft, dated):
                raise NotYours()
            return draft.run(dated)
        if isinstance(wanted, Withdraw):
            item = (campaign := draft.history.latest).inbox.get(wanted.number)
            if item and not is_author(self.seat, item, campaign):
                raise NotYours()
            return draft.run(wanted)
        if isinstance(wanted, OpenDispute):
            self._own_character(draft, wanted)
            draft.run(wanted)
        elif not (wish := table.wish(draft, wanted)):
            raise NotYours()
        elif wish.is_advance and not self._advances_need_consent(draft):
            self._own_character(draft, wanted)
            return draft.run(wanted)
        else:
            self._request(draft, wanted, wish)
        _sign(draft, self.seat)
        return None

    def _advances_need_consent(self, draft: Draft) -> bool:
        rules = draft.rules_for(self, draft.history.game.rule_table).by_key()
        return bool(rules.get(SettingKey("requests.advances")))

    def _request(self, draft: Draft, wanted: Command, wish: Wish) -> None:
        if wish.is_nomination:
            who = draft.character(getattr(wanted, "character", ""))
            wanted = replace(wanted, on=_day_of_quote(draft, who))
        else:
            who = self._own_character(draft, wanted)
        # An approval always has a reason, which some purchases need.
        price = quote(draft, replace(wanted, reason="Approved"))
        command = msgspec.json.decode(wanted.to_json())
        draft.add(self, Requested(who, wish.what, command, price))


def _day_of_quote(draft: Draft, who: CharacterId) -> date:
    """A quotable line is dated in the session that it was said in, unless that month is closed."""
    known = draft.references
    number = known.sessions.latest(who)
    if number and month_of(said := known.sessions[number].on) > known.closed_through:
        return said
    return draft.day_of_play()
