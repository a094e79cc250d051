"""The commands of every game, for `Ledger.write`. Characters are given by name."""

from collections.abc import Sequence
from datetime import date, timedelta

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import (
    Granted,
    HandedOver,
    Opened,
    Personal,
    PlayerRenamed,
    Renamed,
    Retired,
    Returned,
    RuleSet,
    RuleValue,
    SessionHeld,
    Spent,
    Transferred,
    Voided,
)
from plotledger.data.inbox import Answered
from plotledger.ledger import refusals
from plotledger.ledger.errors import BadValue
from plotledger.ledger.read.players import Players
from plotledger.ledger.text.dates import checked_month, first_day, month_of, zone_named
from plotledger.ledger.text.names import checked_name, checked_text, folded, same
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.corrections import (
    keep_purposes,
    undo_commit,
    undo_replaced,
    void_entry,
)
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.repeats import guard_script
from plotledger.ledger.write.staging import required, with_player_id
from plotledger.ledger.write.undo_last import undo_last

# Each house rule is applied on top of all before it, so their number has a limit.
MOST_HOUSE_RULES = 1000


class Rename(Command, frozen=True, tag="rename"):
    """Give a character another name. The old one still finds them."""

    character: str
    name: str

    def stage(self, draft: Draft) -> None:
        draft.add(self, Renamed(draft.character(self.character), checked_name(self.name)))


class HandOver(Command, frozen=True, tag="hand_over"):
    """Pass a character to another player. Past rolls stay with their roller."""

    character: str
    player: str | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.replaced_event(self, HandedOver)
        player = checked_name(
            required(self.player, old.player if old else None, "player", "a player"), "player"
        )
        event = HandedOver(draft.character(self.character), player)
        draft.add(self, with_player_id(draft, self, event))


class RenamePlayer(Command, frozen=True, tag="rename_player"):
    """Give a player another name. Her dice, ballots, link and requests stay hers."""

    player: str
    name: str

    def stage(self, draft: Draft) -> None:
        players, name = Players(draft.references), checked_name(self.name, "player")
        old = draft.replaced_event(self, PlayerRenamed)
        # A newcomer may since have taken the name that the corrected entry gave up.
        is_kept = old and same(self.player, players.names.ever(old.player_id))
        player = old.player_id if old and is_kept else players.find(self.player)
        if (holder := players.called(name)) not in (None, player, old and old.player_id):
            raise refusals.PlayerNameTaken(players.names.now(holder or player))
        if not old and name == players.names.now(player):
            raise refusals.AlreadyCalled(name)
        draft.add(self, PlayerRenamed(player, name))


class Retire(Command, frozen=True, tag="retire"):
    """Retire a character, who can then not play, roll or spend."""

    character: str

    def stage(self, draft: Draft) -> None:
        draft.add(self, Retired(draft.character(self.character)))


class Return(Command, frozen=True, tag="return"):
    """Bring a retired character back."""

    character: str

    def stage(self, draft: Draft) -> None:
        draft.add(self, Returned(draft.character(self.character)))


def _occasion(entry: Entry) -> object:
    """A session's date, cast and title. Two sessions that share all three are likely one."""
    held = entry.event
    return isinstance(held, SessionHeld) and (entry.on, {*held.characters}, folded(held.title))


def _take_small_hours(draft: Draft, command: Command, night: date) -> None:
    """Dice that were imported before their session was added must still count in its month."""
    if month_of(day := night + timedelta(days=1)) == month_of(night):
        return
    cast = {who for who, each in draft.references.characters.items() if each.player_on(night)}
    other_date = None if draft.references.sessions.held_on(day) else day
    reason = draft.reason_or(command, "Rolled after midnight, in this session", night)
    for entry in draft.versions.latest_in(month_of(day)):
        event = entry.event.in_session_of(night, other_date) if entry.on == day else None
        if isinstance(event, Personal) and event.character in cast:
            move = replace(command, replaces=entry.original, reason=reason, note=None)
            draft.add(move, event, on=night)


class AddSession(CommandWithOptions, frozen=True, tag="add_session"):
    """Record a session and who played in it. A correction with no characters keeps its cast."""

    characters: Sequence[str] = ()
    title: str | UnsetType = UNSET
    # Others at the table, who have no character and may rate.
    guests: int | UnsetType = UNSET
    # The last session's fight goes on, with its foes, order and conditions.
    same_fight: bool | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        sessions = draft.references.sessions
        old = draft.kept(self, SessionHeld(sessions.issued + 1, ()))
        cast = tuple(map(draft.character, self.characters)) or old.characters
        if not cast or len(set(cast)) < len(cast):
            raise BadValue("Name each character in the session, once.")
        if (guests := given(self.guests, old.guests)) < 0:
            raise BadValue(f"There cannot be {guests} guests. Give 0 or more.")
        title = checked_text(given(self.title, old.title), "title")
        was = self.replaces and _occasion(draft.versions_of(self.replaces)[-1])
        same_fight = given(self.same_fight, old.same_fight)
        if same_fight and not draft.history.game.has_fights:
            raise refusals.OtherGame(draft.history.game.title, "thing as a fight")
        entry = draft.add(self, SessionHeld(old.session, cast, title, guests, same_fight))
        _take_small_hours(draft, self, entry.on)
        if self.again or was == _occasion(entry):
            return
        # Only what is stored counts: inside one script, a repeat is meant.
        for number, session in sessions.stored_on(entry.on).items():
            live = draft.versions.of(session.entry)[-1]
            if session.entry != entry.original and _occasion(live) == _occasion(entry):
                raise refusals.RepeatedSession(number, session.entry)


def add_session(
    *characters: str,
    title: str | UnsetType = UNSET,
    guests: int | UnsetType = UNSET,
    same_fight: bool | UnsetType = UNSET,
    drop: Sequence[str] = (),
) -> AddSession:
    """Record a session and who played in it."""
    return AddSession(characters, title, guests, same_fight, drop=drop)


class Grant(Command, frozen=True, tag="grant"):
    """Give an amount by the GM's ruling, or take it if it is negative. Needs a reason."""

    character: str
    amount: int
    # Whether net worth moves with the balance, as it does by default.
    net_worth: bool | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        if not self.amount:
            raise BadValue(
                "A grant of 0 changes nothing. Give an amount, or void the entry instead."
            )
        old = draft.replaced_event(self, Granted)
        net_worth = given(self.net_worth, old.net_worth if old else True)
        draft.add(self, Granted(draft.character(self.character), self.amount, net_worth))


class Transfer(Command, frozen=True, tag="transfer"):
    """Move an amount from one character, who may be retired, to another. Needs a reason."""

    giver: str
    receiver: str
    amount: int
    # Whether net worth moves with the balance. By default it does not.
    net_worth: bool | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        if self.amount < 1:
            raise BadValue(f"A transfer is at least 1, not {self.amount}. Name the giver first.")
        old = draft.replaced_event(self, Transferred)
        net_worth = given(self.net_worth, old.net_worth if old else False)
        giver, receiver = map(draft.character, (self.giver, self.receiver))
        draft.add(self, Transferred(giver, receiver, self.amount, net_worth))


class SpendOn(Command, frozen=True, tag="spend"):
    """Spend at a price that the GM names, in the games that allow it."""

    character: str
    amount: int
    purpose: str

    def stage(self, draft: Draft) -> None:
        if self.amount < 1:
            raise BadValue(f"A spend is at least 1, not {self.amount}. A refund is a grant.")
        purpose = checked_text(self.purpose, "purpose")
        draft.add(self, Spent(draft.character(self.character), self.amount, purpose))


class SetRule(Command, frozen=True, tag="set_rule"):
    """Set a house rule. Earlier months keep the rules that they had."""

    # The setting's name, such as "stunt.fee".
    key: str
    # A value of the setting's type, or text that spells one.
    value: RuleValue
    # The first month under it, such as "2026-04".
    since: str | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.replaced(self)
        since = required(self.since, month_of(old.on) if old else None, "since", "a first month")
        if not old and len(draft.references.house_rules) >= MOST_HOUSE_RULES:
            raise refusals.CampaignFull("house rules", MOST_HOUSE_RULES)
        draft.add(self, RuleSet(self.key, self.value), on=first_day(checked_month(since)))


def _opening(draft: Draft) -> Opened:
    opening = draft.versions.of(1)[-1].event
    assert isinstance(opening, Opened)
    return opening


class RenameCampaign(Command, frozen=True, tag="rename_campaign"):
    """Replace the opening entry, to correct the campaign's name or time zone. Needs a reason."""

    name: str
    # None keeps it.
    timezone: str | None = None

    def stage(self, draft: Draft) -> None:
        opening = _opening(draft)
        zone = zone_named(self.timezone).key if self.timezone else opening.timezone
        event = replace(opening, name=checked_name(self.name), timezone=zone)
        draft.add(self.using(replaces=1), event, on=START)


class ResetClock(Command, frozen=True, tag="reset_clock"):
    """Record that this clock is right, and that the last entries' was ahead. Needs a reason."""

    @property
    def resets_clock(self) -> bool:
        return True

    def stage(self, draft: Draft) -> None:
        if not (draft.stamp.clock_behind or draft.stamp.clock_reset > draft.history.last):
            raise refusals.ClockNotBehind()
        if draft.staged or draft.stamp.clock_behind:
            raise refusals.ClockResetNotFirst()
        # The reset has to be marked on some entry, so the opening is written again unchanged.
        draft.add(replace(self, replaces=1), _opening(draft), on=START)


class Void(Command, frozen=True, tag="void"):
    """Strike out entries, and restate what follows. Needs a reason."""

    numbers: Sequence[int]
    # Undo the whole commit that wrote each of them.
    commit: bool = False

    def stage(self, draft: Draft) -> None:
        if self.replaces is not None:
            raise refusals.VoidReplaces()
        if self.commit:
            # The latest first, since each may have corrected the one before.
            ends = {draft.history.entry(number).commit for number in self.numbers}
            for last in sorted(ends, reverse=True):
                undo_commit(draft, self, last)
            return
        originals = dict.fromkeys(draft.entry(number).original for number in self.numbers)
        for original in originals:
            live = draft.versions.of(original)[-1]
            if isinstance(live.event, Voided):
                raise refusals.AlreadyVoid(original, live.number)
            void_entry(draft, self, live, whole_commit=False)
            # Voiding an approval reopens its request, so what it bought has to go too.
            if isinstance(live.event, Answered) and live.event.verdict == "approved":
                bought = draft.versions.of(original + 1)[-1]
                if not (isinstance(bought.event, Voided) or bought.original in originals):
                    void_entry(draft, self, bought, whole_commit=False)


def void(*numbers: int, commit: bool = False) -> Void:
    """Strike out entries, or with `commit` undo the commits that wrote them. Needs a reason."""
    return Void(numbers, commit)


class Undo(Command, frozen=True, tag="undo"):
    """Take back the author's last commit that still stands. It needs no reason."""

    def stage(self, draft: Draft) -> list[Report]:
        return [undo_last(draft, self)]


class Restate(Command, frozen=True, tag="restate"):
    """Decide every entry again, after a fix to the program changed an outcome. Needs a reason."""

    def stage(self, draft: Draft) -> None:
        if not self.reason:
            raise refusals.NeedsReason("Restating")
        draft.restate_everything(self.reason)


class Together(Command, frozen=True, tag="together"):
    """Many commands as one commit. Its own details stand in for those that they lack."""

    commands: Sequence[Command]

    @property
    def resets_clock(self) -> bool:
        return any(each.resets_clock for each in self.commands[:1])

    def stage(self, draft: Draft) -> list[Report]:
        return self._stage_all(draft)[0]

    def _stage_all(self, draft: Draft) -> tuple[list[Report], dict[int, Command]]:
        """Returns the commands' findings, and for each entry number the command that staged it."""
        own, replaced = undo_replaced(draft, self)
        findings, lines = list[Report](), dict[int, Command]()
        for each in self.commands:
            # A correction keeps its entry's date, and does not take the script's.
            on, before = None if each.replaces else own.on, len(draft.staged)
            filled = each.using(
                on=on, note=own.note, reason=own.reason, again=own.again, new=own.new
            )
            findings += draft.run(filled)
            lines |= {line.entry.number: each for line in draft.staged[before:]}
        keep_purposes(draft, replaced, lines)
        return findings, lines


class Script(Together, frozen=True, tag="script"):
    """As `Together`, but refused if the same commands already stand on the same dates."""

    def stage(self, draft: Draft) -> list[Report]:
        findings, lines = self._stage_all(draft)
        guard_script(draft, lines, self.again)
        return findings


# The manual's names for the commands that need no function of their own.
grant = Grant
hand_over = HandOver
rename = Rename
rename_campaign = RenameCampaign
rename_player = RenamePlayer
reset_clock = ResetClock
restate = Restate
retire = Retire
return_ = Return
script = Script
set_rule = SetRule
spend = SpendOn
together = Together
transfer = Transfer
undo = Undo
