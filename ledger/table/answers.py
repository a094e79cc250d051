"""Opening a dispute, and answering a dispute or a request."""

import msgspec
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.inbox import Answered, AnswerKind, Disputed, Requested
from plotledger.ledger.errors import BadValue
from plotledger.ledger.read.view import View
from plotledger.ledger.refusals import InboxStays, NotGiven, NotPaidYet
from plotledger.ledger.rules.deciders import check_answerable
from plotledger.ledger.table.figures import figures_of
from plotledger.ledger.table.prices import AgreedPrices
from plotledger.ledger.text.dates import checked_month, month_of
from plotledger.ledger.text.names import checked_text
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft
from plotledger.projections.accounts import total


def _check_new(command: Command) -> None:
    """A correction could rewrite a player's words, or change an approval but not its purchase."""
    if command.replaces is not None:
        raise InboxStays()


class OpenDispute(Command, frozen=True, tag="table.open_dispute"):
    """Object to an entry or to a month, whose figures are recorded as they now stand."""

    character: str
    text: str
    entry: int | None = None
    month: str | None = None

    def stage(self, draft: Draft) -> None:
        _check_new(self)
        if (self.entry is None) == (self.month is None):
            raise NotGiven("either an entry or a month", ("entry", "month"))
        if not (text := checked_text(self.text, "dispute")):
            raise BadValue("Say what is wrong.")
        who, history = draft.character(self.character), draft.history
        entry = 0 if self.entry is None else history.entry(self.entry).original
        month = "" if self.month is None else checked_month(self.month)
        today = draft.stamp.today
        if month > (history.latest.closed_through if history.game.closing else month_of(today)):
            raise NotPaidYet(month)
        figures = figures_of(View(history, None, today), who, entry, month)
        draft.add(self, Disputed(who, text, figures, entry, month))


class Answer(Command, frozen=True):
    """What the answers share."""

    # The entry of the request or the dispute.
    number: int

    def _add(self, draft: Draft, verdict: AnswerKind) -> Entry:
        """Returns the entry that is answered."""
        _check_new(self)
        item = check_answerable(draft.history.latest, self.number, verdict)
        raised = draft.versions_of(self.number)[-1]
        day = self.on or max(raised.on, draft.day_of_play())
        draft.add(self, Answered(item.character, self.number, verdict), on=day)
        return raised


class Approve(Answer, frozen=True, tag="table.approve"):
    """Grant a request and charge for it, unless it has become dearer than when it was made."""

    def stage(self, draft: Draft) -> list[Report]:
        request = self._add(draft, "approved").event
        assert isinstance(request, Requested)
        answer = draft.staged[-1].entry
        # The request holds the name that she had then, which may now be a newcomer's.
        name = draft.references.characters[request.character].name
        wanted = Command.from_json(msgspec.json.encode(request.command | {"character": name}))
        draft.part(AgreedPrices).asked[len(draft.staged)] = total(request.quoted)
        reason = self.reason or f"Request {self.number} was approved"
        filled = replace(wanted, reason=reason).using(on=answer.on, new=self.new)
        return [*draft.run(filled)]


class Decline(Answer, frozen=True, tag="table.decline"):
    """Turn a request down. Needs a reason."""

    def stage(self, draft: Draft) -> None:
        self._add(draft, "declined")


class SettleDispute(Answer, frozen=True, tag="table.settle_dispute"):
    """Close a dispute with a ruling, which is its reason. Any correction comes first."""

    def stage(self, draft: Draft) -> None:
        self._add(draft, "settled")


class Withdraw(Answer, frozen=True, tag="table.withdraw"):
    """Take back a request or a dispute that has no answer yet."""

    def stage(self, draft: Draft) -> None:
        self._add(draft, "withdrawn")
