"""What an entry paid or cost when it was issued, what is right now, and what came between."""

from itertools import pairwise

from plotledger.cli.games import face_of
from plotledger.cli.output import Block, Detail, Heading, Report
from plotledger.cli.wording import change_data, cited, describe, signed
from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId
from plotledger.ledger import View, history
from plotledger.ledger.words import listed
from plotledger.projections.accounts import differences, postings

MOST_CAUSES = 5


def _amount(entry: Entry, who: CharacterId) -> int:
    return sum(item.balance for item in postings(entry) if item.character == who)


def restatement_report(view: View, who: CharacterId, versions: list[Entry]) -> Report:
    face, found = face_of(view.game.name), []
    blocks: list[Block] = []
    for old, new in pairwise(versions):
        changes = [each for each in differences(old, new) if each.character == who]
        if not changes:
            continue
        causes = history.causes(view.book, new) if new.automatic else [new]
        moved = listed(f"{each.label} {each.was} to {each.now}" for each in changes)
        day = new.recorded_at.astimezone(view.book.zone).date()
        change = signed(_amount(new, who) - _amount(old, who))
        blocks.append(f"{change:>3} {moved} (entry {new.number}, by {new.author} on {day})")
        blocks.append(Detail(f"Reason: {new.reason}"))
        for cause in causes[:MOST_CAUSES]:
            replaced = f", correcting entry {cause.replaces}" if cause.replaces else ""
            blocks.append(
                Detail(f"Entry {cause.number}{replaced}: {describe(cause, face, view.name_of)}")
            )
        if more := causes[MOST_CAUSES:]:
            blocks.append(Detail(f"And {cited(cause.number for cause in more)}"))
        found.append(
            {
                "entry": new.number,
                "reason": new.reason,
                "causes": [cause.number for cause in causes],
                "changes": [change_data(each, view.name_of) for each in changes],
            }
        )
    if not found:
        return Report({"restatements": []}, [])
    then, now = _amount(versions[0], who), _amount(versions[-1], who)
    heading = Heading(f"Entry {versions[0].original} was restated: {then} then, {now} now")
    return Report({"paid_then": then, "restatements": found}, ["", heading, *blocks])
