"""What any game can refuse. Each game has a `refusals` of its own for the rest."""

from collections.abc import Callable
from datetime import date, datetime

from msgspec import Struct

from plotledger.data.events import CharacterId, RuleValue
from plotledger.ledger.errors import NotAllowed, StoreFault
from plotledger.ledger.text.words import counted, listed

# How many stranded entries are spelt out.
MOST_NAMED = 20
MOST_PROBLEMS = 200


# Names
class UnknownName(NotAllowed):
    name: str
    what: str
    choices: list[str]
    nearest: str | None

    def sentence(self) -> str:
        hint = f"Choose from {listed(self.choices, 'or')}." if self.choices else "Add one first."
        if self.nearest:
            hint = f"Did you mean {self.nearest}?"
        return f"There is no {self.what} called {self.name!r}. {hint}"


class AmbiguousName(NotAllowed):
    name: str
    matches: list[str]

    def sentence(self) -> str:
        return f"{self.name!r} could be {listed(self.matches, 'or')}. Type enough to say which."


class NearName(NotAllowed):
    """A name is nearly one on the sheet. A command with `new` insists on it."""

    typed: str
    meant: str

    def sentence(self) -> str:
        return f"{self.typed} would be new on the sheet. Did you mean {self.meant}?"


class FormerName(NearName):
    """A renamed player's old name was typed, which is more likely a slip than a newcomer."""

    def sentence(self) -> str:
        return f"The player {self.typed} is now called {self.meant}."


class AlreadyOwned(NotAllowed):
    character: str
    name: str

    def sentence(self) -> str:
        return f"{self.character} already has {self.name}."


class NameTaken(NotAllowed):
    name: str
    entry: int

    def sentence(self) -> str:
        return (
            f"There is already a character called {self.name} (entry {self.entry}). Choose "
            "another name."
        )


class NameOfFoe(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} is a foe in a fight. Remove that one first, or choose another name."


class PlayerNameTaken(NotAllowed):
    name: str

    def sentence(self) -> str:
        return (
            f"That would leave two players called {self.name}. Give one of them another name first."
        )


class AlreadyCalled(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"That player is already called {self.name}."


class NeedsKind(NotAllowed):
    """The story names something that the sheet does not have."""

    name: str
    kinds: list[str]

    def sentence(self) -> str:
        kinds = listed(self.kinds, "or")
        return f"{self.name} is not on the sheet. If it is new, say which kind it is: {kinds}."


# Any write
class NotGiven(NotAllowed):
    """Something was left out that only a correction may leave out."""

    what: str
    # The command's fields that would give it.
    fields: tuple[str, ...]

    def sentence(self) -> str:
        return f"This needs {self.what}."


class OutOfRange(NotAllowed):
    what: str
    low: int
    high: int
    value: int

    def sentence(self) -> str:
        return (
            f"{self.what} runs from {self.low} to {self.high}, not {self.value}. Check the value."
        )


class NeedsReason(NotAllowed):
    what: str

    def sentence(self) -> str:
        return f"{self.what} needs a reason."


class BooksClosed(NotAllowed):
    through: str

    def sentence(self) -> str:
        return (
            f"The books are closed through {self.through}. An entry or correction there needs a "
            "reason, and may restate what was paid."
        )


class FutureDate(NotAllowed):
    on: date
    today: date

    def sentence(self) -> str:
        return (
            f"{self.on} is in the future: today is {self.today}. Check the date, and this "
            "computer's clock."
        )


class CampaignFull(NotAllowed):
    what: str
    most: int

    def sentence(self) -> str:
        return f"A campaign holds at most {self.most} {self.what}. Start another."


class CommitTooLarge(NotAllowed):
    most: int

    def sentence(self) -> str:
        return f"One commit holds at most {self.most:,} entries. Split it up."


class NoAuthor(NotAllowed):
    def sentence(self) -> str:
        return "There is no login name to sign with."


class ReadOnlyCopy(NotAllowed):
    def sentence(self) -> str:
        return "This is a players' copy, which is read-only. Ask the GM to record it."


class OtherGame(NotAllowed):
    title: str
    what: str

    def sentence(self) -> str:
        return f"This ledger plays {self.title}, which has no such {self.what}."


class BadRule(NotAllowed):
    key: str
    expected: str
    value: RuleValue

    def sentence(self) -> str:
        return f"The rule {self.key} takes {self.expected}, not {self.value!r}."


class BadOpening(NotAllowed):
    def sentence(self) -> str:
        return "A campaign opens once, with every rule of its game."


class RepeatedScript(NotAllowed):
    entry: int
    on: date | None

    def sentence(self) -> str:
        when = f" for {self.on}" if self.on else ""
        return f"This script is already in the book{when}, from entry {self.entry} on."


class ClockNotBehind(NotAllowed):
    def sentence(self) -> str:
        return "This computer's clock is not behind the last entry, so nothing is wrong."


class ClockResetNotFirst(NotAllowed):
    def sentence(self) -> str:
        return "The clock is reset in a commit of its own. Run it by itself."


# Characters and foes
class NoSuchCharacter(NotAllowed):
    """An entry is about someone whose joining is voided, or is being."""

    character: CharacterId

    def sentence(self) -> str:
        return f"It needs the character who joined in entry {self.character}."


class NotJoined(NotAllowed):
    name: str
    character: CharacterId
    on: date

    def sentence(self) -> str:
        return f"{self.name} had not joined by {self.on}. Use a later date."


class IsRetired(NotAllowed):
    name: str
    on: date

    def sentence(self) -> str:
        return f"{self.name} is retired on {self.on}."


class AlreadyRetired(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} is already retired."


class NotRetired(NotAllowed):
    name: str
    on: date

    def sentence(self) -> str:
        return (
            f"{self.name} is not retired before {self.on}. To undo a retirement on its own day, "
            "void it."
        )


class TellsOfFoe(NotAllowed):
    """A subclass's sentence gives some of a foe's sheet away. Players get this one instead."""

    def sentence(self) -> str:
        return "That does not work against this foe. Ask the GM what to roll, and how many dice."


class IsFoe(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} is a foe, and this is only for characters."


class NotInFight(NotAllowed):
    name: str
    on: date

    def sentence(self) -> str:
        return f"{self.name} is not in the fight at that point of {self.on}."


# Dice
class WrongDiceCount(NotAllowed):
    needed: int
    sides: int
    given: int

    def sentence(self) -> str:
        return (
            f"This takes {self.needed}d{self.sides}, not {self.given}. Give one face for each die."
        )


class ImpossibleFace(NotAllowed):
    sides: int
    face: int

    def sentence(self) -> str:
        return f"A d{self.sides} shows 1 to {self.sides}, not {self.face}. Check the dice."


class MissingDraw(NotAllowed):
    def sentence(self) -> str:
        return "Its stored draw is missing, or names someone who did not play."


# Funds
class SheetTooDear(NotAllowed):
    name: str
    price: int
    balance: int

    def sentence(self) -> str:
        return (
            f"{self.name}'s sheet costs {self.price}, and there are {self.balance} to spend. "
            f"That is {self.price - self.balance} short."
        )


class TransferToSelf(NotAllowed):
    name: str

    def sentence(self) -> str:
        return f"{self.name} is both the giver and the receiver. Name two characters."


class CannotAfford(NotAllowed):
    """`needed_by` is a later entry and its date, where the balance would run out only then."""

    name: str
    price: int
    balance: int
    on: date
    shortfall: int
    needed_by: tuple[int, date] | None

    def shortage(self) -> str:
        facts = f"the balance on {self.on} is {self.balance}"
        if self.needed_by:
            entry, day = self.needed_by
            facts += f", but entry {entry} on {day} needs it too"
        return f"{facts}. That is {self.shortfall} short."

    def sentence(self) -> str:
        facts = f"the price is {self.price} and {self.shortage()}"
        return f"{self.name} cannot afford this: {facts} {self.why()}"

    def why(self) -> str:
        return "Wait until it is earned, or record the income first."


class TransferTooLarge(CannotAfford):
    def sentence(self) -> str:
        return f"{self.name} cannot give {self.price}: {self.shortage()}"


class PayoutComesLater(CannotAfford):
    """A payout shows in the standings of a month's last day, but comes after that day's play."""

    payout: int
    since: date
    # The shortfall once the payout is counted.
    still_short: int

    def why(self) -> str:
        text = f"That month's payout of {self.payout} can be spent only from {self.since}"
        if self.still_short:
            return f"{text}, and still leaves it {self.still_short} short."
        return f"{text}."


class CannotAffordCorrection(CannotAfford):
    def why(self) -> str:
        return (
            "A changed entry keeps its place in the day, so nothing typed later that day can pay "
            "for it. If income is missing, record it on an earlier date."
        )


class IncomeTypedLater(CannotAffordCorrection):
    """The corrected `entry` could be paid for if it came after the entry `income`."""

    entry: int
    income: int

    def why(self) -> str:
        return (
            f"Entry {self.income} would cover it, but was typed later that day, and entry "
            f"{self.entry} keeps its place before it."
        )


class TangledSpends(NotAllowed):
    def sentence(self) -> str:
        return (
            "Too many spends here rest on Plot that later lines restate. Split the script in two."
        )


# Sessions
class NoSession(NotAllowed):
    """Nobody has played yet, or the character named has not."""

    character: str = ""

    def sentence(self) -> str:
        if self.character:
            return f"{self.character} has played no session."
        return "There is no session yet."


class UnknownSession(NotAllowed):
    session: int

    def sentence(self) -> str:
        return f"There is no session {self.session}."


class LaterSession(NotAllowed):
    """A view from before a session was asked about it."""

    session: int
    on: date

    def sentence(self) -> str:
        return f"Session {self.session} was on {self.on}."


class NotInSession(NotAllowed):
    name: str
    session: int

    def sentence(self) -> str:
        return f"{self.name} did not play in session {self.session}."


class SessionOver(NotAllowed):
    name: str
    session: int

    def sentence(self) -> str:
        return (
            f"{self.name} is not in session {self.session} at this point. Roll initiative before "
            "recording the next session."
        )


class RepeatedSession(NotAllowed):
    session: int
    entry: int

    def sentence(self) -> str:
        return f"Session {self.session} (entry {self.entry}) already has this cast, date and title."


class NoGuestSeat(NotAllowed):
    session: int
    entry: int

    def sentence(self) -> str:
        return (
            f"Session {self.session} has no place left for a guest. Raise its number of guests "
            "first."
        )


# Corrections
class UnknownEntry(NotAllowed):
    number: int
    last: int

    def sentence(self) -> str:
        return f"There is no entry {self.number}; the last is {self.last}."


class WrongKind(NotAllowed):
    """A correction is of another kind than the entry that it replaces."""

    entry: int
    kind: str
    typed: str

    def sentence(self) -> str:
        return (
            f"Entry {self.entry} is of kind {self.kind}, not {self.typed}. Check the number, or "
            "void it and add the new entry."
        )


class NothingToDrop(NotAllowed):
    name: str
    nearest: str | None

    def sentence(self) -> str:
        hint = f" Did you mean {self.nearest}?" if self.nearest else ""
        return f"The entry has nothing called {self.name!r} to drop.{hint}"


class AmbiguousDrop(NotAllowed):
    name: str
    choices: list[str]

    def sentence(self) -> str:
        return f"{self.name} is on the sheet more than once. Drop {listed(self.choices, 'or')}."


class DropWithoutCorrection(NotAllowed):
    def sentence(self) -> str:
        return "Only a correction can drop something."


class VoidReplaces(NotAllowed):
    def sentence(self) -> str:
        return "A void replaces nothing."


class AlreadyVoid(NotAllowed):
    entry: int
    voided_by: int

    def sentence(self) -> str:
        return f"Entry {self.entry} is already void (entry {self.voided_by})."


class OpeningStays(NotAllowed):
    def sentence(self) -> str:
        return "The opening entry cannot be voided."


class CloseStays(NotAllowed):
    entry: int
    month: str

    def sentence(self) -> str:
        return (
            f"Entry {self.entry} closes {self.month}, and a close cannot be voided. Correct the "
            "entries that were wrong, and it is restated."
        )


class CorrectedSince(NotAllowed):
    entry: int
    by: int

    def sentence(self) -> str:
        return (
            f"Entry {self.entry} has been corrected again since, by entry {self.by}. Undo that "
            "first."
        )


class NothingToUndo(NotAllowed):
    entry: int

    def sentence(self) -> str:
        return f"Nothing that was committed with entry {self.entry} is left to void."


class NothingOfTheirs(NotAllowed):
    author: str

    def sentence(self) -> str:
        return f"There is nothing of {self.author}'s left to take back."


class StrandedEntry(Struct, frozen=True):
    """An entry that the rules would no longer allow."""

    number: int
    # It belongs to the commit that is refused, and so has no number that anyone knows.
    is_new: bool
    kind: str
    on: date
    refusal: NotAllowed


class WouldStrand(NotAllowed):
    entries: list[StrandedEntry]

    def sentence(self) -> str:
        lines = ["That would make other entries impossible:"]
        for each in self.entries[:MOST_NAMED]:
            cited = "the new" if each.is_new else f"entry {each.number}"
            lines.append(f"  {cited} ({each.kind}, {each.on}): {each.refusal}")
        if more := [each.number for each in self.entries[MOST_NAMED:]]:
            lines.append(f"  and entries {listed(more, most=200)}")
        return "\n".join([*lines, "Put them right in the same commit."])


# Reading
class OutOfSight(NotAllowed):
    def sentence(self) -> str:
        return "Only someone who can write to the ledger sees its ballot box."


class BoxKeepsNoPast(NotAllowed):
    def sentence(self) -> str:
        return "The ballot box keeps no past, so it can be seen only as it is now."


class NothingKnown(NotAllowed):
    opened: datetime

    def sentence(self) -> str:
        return (
            "Nothing was known by then: the ledger was opened at "
            f"{self.opened.isoformat(timespec='seconds')}."
        )


class SealNotYetKnown(NotAllowed):
    sealed: int
    last: int

    def sentence(self) -> str:
        return (
            f"The seal is for entry {self.sealed}, and the book as it then stood stops at entry "
            f"{self.last}."
        )


class NoSuchRules(NotAllowed):
    prefix: str

    def sentence(self) -> str:
        return f"No rule starts with {self.prefix!r}."


# Files
class SeveralProblems(NotAllowed):
    """Everything that stops an import, so that it can all be put right at once."""

    problems: list[NotAllowed]

    def lines(self, way_out: Callable[[NotAllowed], str]) -> list[str]:
        """Its lines, each with what a front end's `way_out` adds to that problem."""
        shown, rest = self.problems[:MOST_PROBLEMS], self.problems[MOST_PROBLEMS:]
        lines = [f"  {each} {way_out(each)}".rstrip() for each in shown]
        more = [f"  And {len(rest):,} more."] if rest else []
        return ["Nothing was imported, for these reasons:", *lines, *more]

    def sentence(self) -> str:
        return "\n".join(self.lines(lambda _: ""))


class UnclearDates(NotAllowed):
    """A file's dates could be in any of `orders`, such as `dmy`."""

    text: str
    orders: list[str]
    problem: str

    def sentence(self) -> str:
        return f"{self.text!r} {self.problem}."


class NotAnExport(NotAllowed):
    def sentence(self) -> str:
        return "That is not a JSON Lines export."


class BackupIsWhole(NotAllowed):
    def sentence(self) -> str:
        return "A backup is whole, so it cannot stop at a date of play."


class BackupWouldLack(NotAllowed):
    def sentence(self) -> str:
        return (
            "This role cannot see the ballot box or the players' links, so its backup would lack "
            "them. Use a role that can add entries."
        )


# Requests and disputes
class NotInInbox(NotAllowed):
    number: int

    def sentence(self) -> str:
        return f"There is no request or dispute with the number {self.number}."


class AlreadyAnswered(NotAllowed):
    number: int
    answer: int

    def sentence(self) -> str:
        return f"Entry {self.number} has already been answered, by entry {self.answer}."


class OtherAnswer(NotAllowed):
    number: int
    is_dispute: bool

    def sentence(self) -> str:
        if self.is_dispute:
            return f"Entry {self.number} is a dispute, which is settled."
        return f"Entry {self.number} is a request, which is approved or declined."


class NotPaidYet(NotAllowed):
    month: str

    def sentence(self) -> str:
        return f"{self.month} has not been paid yet, so it has no payout to dispute."


class InboxStays(NotAllowed):
    def sentence(self) -> str:
        return "A request, a dispute or an answer is not corrected. Undo it, and write it again."


# Announcements
class NotAWebhook(NotAllowed):
    def sentence(self) -> str:
        return "That is not a webhook's URL. Copy all of it from Discord: it starts with https://."


class CannotAnnounce(NotAllowed):
    def sentence(self) -> str:
        return "Only someone who can write to the ledger can announce from it."


class AlreadyAnnouncing(NotAllowed):
    def sentence(self) -> str:
        return "Another program is posting this campaign's announcements. Leave them to it."


class NotPosted(NotAllowed):
    """Discord did not confirm a message. It waits for the next try, with all that follow it."""

    def problem(self) -> str:
        return "A message was not posted."

    def sentence(self) -> str:
        return f"{self.problem()} Nothing is lost: the next try starts with this message."


class WebhookGone(NotPosted):
    status: int

    def problem(self) -> str:
        return f"Discord knows no such webhook ({self.status}): it was deleted, or miscopied."


class WebhookOutOfReach(NotPosted):
    cause: str

    def problem(self) -> str:
        return f"The webhook is out of reach ({self.cause})."


class Throttled(NotPosted):
    seconds: int

    def problem(self) -> str:
        return f"Discord's rate limit (429) asks for a wait of {counted(self.seconds, 'second')}."


class PostRefused(NotPosted):
    status: int

    def problem(self) -> str:
        if self.status >= 500:
            return f"Discord is having trouble ({self.status})."
        if self.status >= 400:
            return (
                f"Discord refused a message ({self.status}). Check that the URL is a webhook's, "
                "and in a forum that it names a thread."
            )
        return f"The URL leads to a page or a redirect ({self.status}), and not to a webhook."


class PostReplaced(NotAllowed):
    """Discord refused one message for its words. A notice took its place, and the rest go on."""

    commit: int
    text: str
    lacks_seal: bool

    def sentence(self) -> str:
        seal = " It refused the seal too, so post that yourself." if self.lacks_seal else ""
        return (
            f"Discord refused a message about entry {self.commit} (400), perhaps for a word that "
            f"the server blocks. A notice was posted in its place.{seal} The message was:\n"
            f"{self.text}"
        )


class PostNotRecorded(StoreFault):
    def sentence(self) -> str:
        return f"A message was posted but not recorded, so it may be posted again. {self.problem}"
