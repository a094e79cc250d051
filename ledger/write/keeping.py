"""What a correction keeps of the entry that it replaces."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import cast

from msgspec import UNSET, Struct
from msgspec.structs import asdict, fields, replace

from plotledger.data.entries import Entry
from plotledger.data.events import Event
from plotledger.ledger import refusals
from plotledger.ledger.text.names import LONGEST_NAME, checked_names, folded, nearest, same


def _things_in(value: object) -> list[str]:
    items = value if isinstance(value, dict | tuple) else ()
    return [each for each in items if isinstance(each, str)]


def _field_named(name: str, names: Collection[str]) -> str | None:
    spelt = name.strip("- ").replace("-", "_")
    # A repeated option is typed in the singular, and its field is in the plural.
    return same(spelt, names) or same(re.sub("y$", "ie", spelt) + "s", names)


def _listed_as(name: str, values: Mapping[str, object]) -> list[tuple[str, str]]:
    """The field and the spelling of each thing that is called NAME, or LIST:NAME."""
    found = [(key, thing) for key in values if (thing := same(name, _things_in(values[key])))]
    kind, _, rest = name.partition(":")
    if not found and (key := _field_named(kind, values)) and rest:
        return _listed_as(rest, {key: values[key]})
    return found


def _dropped[E: Event](event: E, name: str, blank: E, typed: Struct) -> E:
    """The event less the listed thing of this name, such as a power, or else less that option."""
    values = asdict(event)
    options = [each.name for each in fields(typed) if each.default is UNSET and each.name in values]
    match _listed_as(name, values):
        case [(key, thing)]:
            value = values[key]
            rest = tuple(each for each in value if each != thing)
            left = {each: value[each] for each in rest} if isinstance(value, dict) else rest
            return replace(event, **{key: left})
        case []:
            if option := _field_named(name, options):
                return replace(event, **{option: getattr(blank, option)})
            things = (thing for value in values.values() for thing in _things_in(value))
            raise refusals.NothingToDrop(name[:LONGEST_NAME], nearest(name, [*things, *options]))
        case several:
            raise refusals.AmbiguousDrop(name, [f"{key}:{thing}" for key, thing in several])


def kept[E: Event](old: Entry | None, blank: E, drop: Sequence[str], typed: Struct) -> E:
    """The facts that stand wherever a command leaves a field out.

    They are `blank`'s for a new entry. For a correction they are the old entry's, as far as it is
    of the same kind, and less what `drop` names. `typed` has the fields that can be dropped.
    """
    if drop and not old:
        raise refusals.DropWithoutCorrection()
    event = blank
    if old:
        shared = next(base for base in type(blank).__mro__ if isinstance(old.event, base))
        facts, names = asdict(old.event.facts()), cast(type[Event], shared).__struct_fields__
        event = replace(blank, **{name: facts[name] for name in names})
    for name in drop:
        event = _dropped(event, name, blank, typed)
    return event


def merged[T](old: Mapping[str, T], typed: Mapping[str, T], what: str) -> dict[str, T]:
    """The old values and the typed ones. A typed one takes the place of an old one of its name."""
    names = dict(zip(map(folded, checked_names(typed, what)), typed, strict=True))
    spelt = {name: names.get(folded(name), name) for name in old}
    return {**{spelt[name]: value for name, value in old.items()}, **typed}


def merged_names(old: Iterable[str], typed: Iterable[str], what: str) -> tuple[str, ...]:
    return tuple(merged(dict.fromkeys(old), dict.fromkeys(checked_names(typed, what)), what))
