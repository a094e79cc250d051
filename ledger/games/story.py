"""What the story does to a sheet, as far as the three smaller games agree on it."""

from collections.abc import Callable, Collection

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.events import TraitChanged
from plotledger.ledger import refusals
from plotledger.ledger.errors import BadValue
from plotledger.ledger.reports.wording import NEW
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.text.names import checked_name, find, same
from plotledger.ledger.text.words import marked
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft

# The kind that stands for whatever the sheet has under a name.
ANY = "trait"


def earlier_story[E: TraitChanged](
    draft: Draft, command: Command, kind: type[E], name: str
) -> E | None:
    """The entry that a command corrects, if that is about the same thing."""
    old = draft.replaced_event(command, kind)
    return old if old and same(name, [old.trait]) else None


def story_facts[E: TraitChanged](
    draft: Draft,
    command: Command,
    typed: E,
    value: int | None,
    what: str | UnsetType,
    kinds: Collection[str],
    valueless: Collection[str] = (),
) -> E:
    """Add the kind and the value to `typed`. A correction keeps whichever it leaves out."""
    old = earlier_story(draft, command, type(typed), typed.trait)
    kind = (old.what if old else ANY) if what is UNSET else find(what, [ANY, *kinds], "kind")
    if value is not None and (typed.lost or kind in valueless):
        raise BadValue(f"{typed.trait} takes no value here. Leave it out.")
    if value is None and old and not typed.lost:
        value, typed = old.value, replace(typed, lost=old.lost)
    if value is None and not (typed.lost or kind in valueless):
        raise BadValue(f"What does {typed.trait} become? Give its value, or say that it is lost.")
    name = checked_name(typed.trait)
    return replace(typed, trait=name, value=value or 0, what="" if kind == ANY else kind)


def check_can_be_new(event: TraitChanged, kinds: Collection[str], context: DecisionContext) -> None:
    """Refuse a name that is not on the sheet, unless it has a kind or was insisted on."""
    is_meant = not context.may_be_slip if context.typed else event.new
    if not (event.what or is_meant):
        raise refusals.NeedsKind(event.trait, list(kinds))


def story_text(event: TraitChanged, who: str, shown: Callable[[int], object] = str) -> str:
    if event.lost:
        return f"{who} lost {f'the {event.what} ' * bool(event.what)}{event.trait}"
    text = f"{who}'s {f'{event.what} ' * bool(event.what)}{event.trait} became {shown(event.value)}"
    return marked(text, {NEW: event.new})
