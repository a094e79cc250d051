"""The fixtures of formats 1 and 2 hold, between them, everything that format 2 can store."""

from collections import defaultdict
from inspect import get_annotations
from pathlib import Path

from msgspec import Struct
from msgspec.structs import fields

from plotledger.data.events import Record, RuleSet, kind_of
from plotledger.data.private import Register, Remark, Seat, Seats
from plotledger.ledger import Ledger, game_named, restore
from tests.reflection import descendants

TESTS = Path(__file__).parent.parent
GAMES = ("plot", "plops", "excelsior", "astrocross")
# What later formats add is listed here, and gets fixtures of its own. A kind is its tag, a field
# is "module.Class.field", and a setting is its key.
ADDED_LATER = set()


def stored_in(export):
    """An export's game, and its entries and private records."""
    path = f"{export.parent.name}-{export.stem}.ledger"
    with export.open("rb") as file:
        restore(file, path)
    with Ledger(path) as ledger:
        book = ledger.book()
        private = book.private
        return ledger.game.name, book.span(1, book.last), [private.register, private.seats]


def field_name(record, name):
    """By the class that declares it, so that a field which games share need not be in each."""
    owner = next(each for each in reversed(record.__mro__) if name in get_annotations(each))
    return f"{owner.__module__.rpartition('.')[2]}.{owner.__name__}.{name}"


def fields_in_use(value):
    """Those that are not at their default, at any depth."""
    if isinstance(value, Struct):
        for field in fields(value):
            inner = getattr(value, field.name)
            default = field.default_factory() if callable(field.default_factory) else field.default
            if inner != default:
                yield field_name(type(value), field.name)
                yield from fields_in_use(inner)
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from fields_in_use(inner)


def test_every_kind_field_and_new_setting_is_in_a_fixture():
    kinds, used, settings = defaultdict(set), set(), set()
    for export in TESTS.glob("format[12]/*.jsonl"):
        game, entries, private = stored_in(export)
        kinds[game] |= {kind_of(each.event) for each in entries}
        used |= set(fields_in_use([entries, private]))
        settings |= {each.event.key for each in entries if isinstance(each.event, RuleSet)}

    for game in map(game_named, GAMES):
        assert set(map(kind_of, game.deciders)) - kinds[game.name] <= ADDED_LATER, game.name
        assert set(game.rule_table.added_since_format_1()) - settings <= ADDED_LATER, game.name
    records = [*descendants(Record), Register, Remark, Seat, Seats]
    declared = {field_name(record, each.name) for record in records for each in fields(record)}
    assert declared - used - ADDED_LATER == set()
