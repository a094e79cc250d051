"""The campaign as one seat has it now: what is hers, and what is waiting for her."""

from collections.abc import Callable
from datetime import timedelta
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, SessionHeld, Voided
from plotledger.data.private import Seat
from plotledger.ledger.read.view import View
from plotledger.ledger.table.entry_lines import EntryLine
from plotledger.ledger.table.entry_view import Evening
from plotledger.ledger.table.forms import Answers, Link, Task
from plotledger.ledger.table.game_table import Fighter, Trait, table_for
from plotledger.ledger.table.inbox_items import Item, inbox, item_of
from plotledger.ledger.table.moves import is_author, is_own
from plotledger.ledger.table.present import Present
from plotledger.ledger.table.refusals import NotAtTheTable, NotFound, NotYours
from plotledger.ledger.table.seats import named_now, seat_of
from plotledger.projections.campaign import Session

# How many entries the table shows, and for how long an answer stays on a home page.
LATEST = 15
ANSWERS_STAY = timedelta(days=10)


class LastRoll(Struct, frozen=True):
    line: EntryLine
    # What can still be done about it.
    links: list[Link]


class SeatRow(Struct, frozen=True):
    seat: Seat
    characters: list[str]
    # The start of her link's digest, which tells it from her earlier links. Empty if she has none.
    link: str


class SeatView:
    def __init__(self, present: Present, seat: Seat) -> None:
        self.present, self.seat, self.is_gm = present, seat, seat.role == "gm"
        self.view, self.pages = present.view, present.pages
        self.table = table_for(self.view.game.name)

    def _kept[T](self, name: str, make: Callable[[], T]) -> T:
        return self.present.kept((self.seat, name), make)

    @cached_property
    def own(self) -> list[CharacterId]:
        """Her characters: those at the table first, and the retired last."""
        cast = self.view.campaign.characters
        found = (who for who, each in cast.items() if is_own(self.seat, each))
        return sorted(found, key=lambda who: (cast[who].retired, not self.is_playing(who)))

    @property
    def active(self) -> list[CharacterId]:
        return [who for who in self.own if not self.view.campaign.characters[who].retired]

    def is_playing(self, who: CharacterId) -> bool:
        return any(who in held.players for held in self.present.tonight.values())

    def away(self, who: CharacterId) -> NotAtTheTable | None:
        """Why her dice would not count now. The GM's always do."""
        return None if self.is_gm or self.is_playing(who) else NotAtTheTable(self.view.name_of(who))

    def may_act_for(self, who: CharacterId) -> bool:
        return self.is_gm or who in self.own

    def character(self, arguments: Answers) -> tuple[CharacterId, str]:
        """The id and the name of the one that a form is for, by default her first."""
        cast = self.view.campaign.characters
        who = arguments.number("character") or next(iter(cast if self.is_gm else self.own), 0)
        if who not in cast:
            raise NotFound("character")
        if not self.may_act_for(who):
            raise NotYours()
        return who, cast[who].name

    def fighter(self, arguments: Answers) -> tuple[CharacterId, str, View]:
        """As `character`, but for the GM a foe too, and with the view that has their sheet."""
        who = arguments.number("character")
        if not (foe := self.view.campaign.foes.get(who)):
            return *self.character(arguments), self.view
        if not self.is_gm:
            raise NotYours()
        if not foe.session:
            raise NotFound("foe in the fight")
        return who, foe.name, self.present.with_scores

    def fighters(self) -> list[Fighter]:
        if not (evening := self.evening()):
            return []
        return self._kept("fighters", lambda: self.table.fighters(self, evening.session))

    @property
    def session(self) -> Session | None:
        """Tonight's latest session, preferring one that she plays in. A guest has a fixed one."""
        if self.seat.role == "guest":
            return self.present.sessions.get(self.seat.session)
        held = [*self.present.tonight.values()]
        hers = [each for each in held if {*each.players} & {*self.own}]
        return (hers or held)[-1] if held else None

    def evening(self) -> Evening | None:
        return self.pages.evening(held.entry) if (held := self.session) else None

    def latest(self) -> list[EntryLine]:
        """The last entries of tonight's session, or of any day if there is none."""
        day = held.on if (held := self.session) else None
        lines = self.present.kept(("latest", day), lambda: self.pages.latest(LATEST, day))
        if self.seat.role != "guest":
            return lines
        at_table = {*held.players, *self.view.campaign.foes} if held else set()
        return [each for each in lines if each.result and each.character_id in at_table]

    def tasks(self) -> list[Task]:
        return self._kept("tasks", lambda: self.table.tasks(self))

    def wrote(self, number: int) -> bool:
        """Whether a request or a dispute is hers to withdraw."""
        campaign = self.view.campaign
        return is_author(self.seat, campaign.inbox[number], campaign)

    def items(self) -> list[Item]:
        """The GM's are all that are open. A player's are her own, and their recent answers."""

        def find() -> list[Item]:
            if self.is_gm:
                return inbox(self.view).open
            since, found = self.view.as_of - ANSWERS_STAY, list[Item]()
            own = (
                (number, each)
                for number, each in self.view.campaign.inbox.items()
                if self.wrote(number) or each.character in self.own
            )
            # The open ones come first, and then the answers from the latest back.
            for number, each in sorted(own, key=lambda pair: (pair[1].answer > 0, -pair[1].answer)):
                if each.answer and self.view.history.entry(each.answer).on < since:
                    break
                found.append(item_of(self.view, number))
            return found

        return self._kept("items", find)

    def _priced(self, who: CharacterId, link: Link) -> Link:
        """The link for one character, blocked if she cannot pay for it."""
        short = (link.price or 0) - self.view.campaign.accounts[who].balance
        blocked = link.blocked or (f"{short} short" if link.price and short > 0 else "")
        return replace(link, arguments={"character": who, **link.arguments}, blocked=blocked)

    def _can_buy(self, who: CharacterId) -> bool:
        return self.may_act_for(who) and not self.view.campaign.characters[who].retired

    def traits(self, who: CharacterId) -> list[Trait] | None:
        """A sheet's lines with what she can afford. None if it is not hers to buy for."""
        if not self._can_buy(who):
            return None
        return [
            replace(trait, steps=[self._priced(who, step) for step in trait.steps])
            for trait in self.pages.traits(who)
        ]

    def affordable(self, who: CharacterId) -> int:
        """How many of a sheet's traits she could raise now."""
        traits = self._kept(f"traits of {who}", lambda: self.traits(who) or [])
        return sum(any(not step.blocked for step in trait.steps) for trait in traits)

    def purchases(self, who: CharacterId) -> list[Link]:
        found = self.table.purchases(self.view, who) if self._can_buy(who) else []
        return [self._priced(who, link) for link in found]

    def links(self) -> list[Link]:
        own = self.table.gm_links if self.is_gm else ()
        return [] if self.seat.role == "guest" else [*own, *self.table.links]

    def last_roll(self) -> LastRoll | None:
        """Her own latest roll of tonight."""
        held = self.session
        for versions in reversed(self.pages.on_day(held.on)) if held else ():
            entry = versions[-1]
            who = getattr(entry.event, "character", 0)
            if who in self.own and self.table.result(entry.event, self.view.name_of):
                links = [self._priced(who, each) for each in self.table.after_roll(self, entry)]
                return LastRoll(self.pages.line(entry.original), links)
        return None

    def live(self, number: int) -> Entry:
        """An entry's latest version, which may be a void."""
        return self.pages.versions(number)[-1]

    def corrections(self, number: int) -> list[Link]:
        entry = self.live(number)
        if not self.is_gm or isinstance(entry.event, Voided):
            return []
        if isinstance(entry.event, SessionHeld):
            change = Link("Change the session", "session", {"session": entry.event.session})
            return [change, *self.table.corrections(entry)]
        return self.table.corrections(entry)

    def seats(self) -> list[SeatRow]:
        """Every player, and whoever else has a link."""
        if not self.is_gm:
            raise NotYours()
        names, stored = self.view.campaign.player_names, self.present.private.seats.links
        links = {named_now(seat, names): digest[:8] for digest, seat in stored.items()}
        cast = [each for each in self.view.campaign.characters.values() if not each.retired]
        seats = dict.fromkeys([*(seat_of(each.player_id, names) for each in cast), *links])
        return [
            SeatRow(seat, [each.name for each in cast if is_own(seat, each)], links.get(seat, ""))
            for seat in seats
            if seat.role != "gm"
        ]
