"""A command: something to write, as a value that can be compared, kept, and run again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from importlib import import_module
from typing import TYPE_CHECKING, Any, Self

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, astuple, force_setattr, replace

from plotledger.ledger.errors import BadValue
from plotledger.ledger.rules.registry import GAMES
from plotledger.ledger.text.report import Report

if TYPE_CHECKING:
    from plotledger.ledger.write.draft import Draft


# Most fields are of these types, which need no freezing.
IMMUTABLE = frozenset([str, int, bool, date, tuple, type(None), UnsetType])


def given[T](value: T | UnsetType, otherwise: T) -> T:
    """A field's value, or `otherwise` if it was left out: a default, or the old value."""
    return otherwise if value is UNSET else value


def _frozen(value: object) -> object:
    """A generator can be read only once, and a list can be changed behind the command's back."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(map(_frozen, value))
    return value


def freeze_fields(record: Struct) -> None:
    if not IMMUTABLE.issuperset(map(type, astuple(record))):
        for name, value in asdict(record).items():
            force_setattr(record, name, _frozen(value))


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    tag_field="command",
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    """What to write, in a subclass's fields, and the details that every write takes."""

    # The date of play. None is today, or the date that the entry implies or already has.
    on: date | None = None
    # A remark to store with it. None keeps a corrected entry's.
    note: str | None = None
    # Why: for corrections, late entries and the GM's rulings.
    reason: str = ""
    # The number of the entry that it corrects.
    replaces: int | None = None
    # Put before any refusal, such as "Line 12".
    label: str = ""
    # Write it even if it repeats a session or a script that is in the book.
    again: bool = False
    # Take its name as a new one, even if it is nearly one that the character has.
    new: bool = False

    def __post_init__(self) -> None:
        freeze_fields(self)

    def using(
        self,
        *,
        on: date | None = None,
        note: str | None = None,
        reason: str = "",
        replaces: int | None = None,
        label: str = "",
        again: bool = False,
        new: bool = False,
    ) -> Self:
        """Fill in the details that this command does not have yet."""
        return replace(
            self,
            on=self.on or on,
            note=note if self.note is None else self.note,
            reason=self.reason or reason,
            replaces=replaces if self.replaces is None else self.replaces,
            label=self.label or label,
            again=self.again or again,
            new=self.new or new,
        )

    @property
    def resets_clock(self) -> bool:
        """Whether its commit takes the writer's clock to be right, and the last entry's wrong."""
        return False

    def stage(self, draft: Draft) -> Sequence[Report] | None:
        """Add its entries to a draft, and return whatever its receipt should say besides."""
        raise NotImplementedError

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)

    @staticmethod
    def from_json(text: bytes | str) -> Command:
        """The command that `to_json` was called on."""
        try:
            return _decoded(msgspec.json.decode(text))
        except (msgspec.DecodeError, ImportError, LookupError, TypeError, RecursionError) as error:
            raise BadValue(f"That is not a command: {error}.") from None


class CommandWithOptions(Command, frozen=True, kw_only=True):
    """A command whose correction keeps the optional fields that it leaves out."""

    # The names of what a correction takes away: optional fields, or things on a sheet.
    drop: Sequence[str] = ()


def _descendants(base: type[Command]) -> Iterator[type[Command]]:
    for each in base.__subclasses__():
        yield from (each, *_descendants(each))


def _decoded(fields: dict[str, Any]) -> Command:
    # A game's tags are GAME.NAME or GAME.imports.NAME, and its classes exist only once imported.
    match str(tag := fields["command"]).split("."):
        case ["table", _]:
            import_module("plotledger.ledger.table")
        case ["fights", _]:
            import_module("plotledger.ledger.games.fights.commands")
        case [game, _] if game in GAMES:
            import_module(f"{GAMES[game]}.commands")
        case [game, "imports", _] if game in GAMES:
            import_module(f"{GAMES[game]}.imports")
    kinds = (each for each in _descendants(Command) if each.stage is not Command.stage)
    kind = {each.__struct_config__.tag: each for each in kinds}[tag]
    # A command within a command is of any kind, which msgspec cannot tell from a base class.
    if "wanted" in fields:
        outer = msgspec.convert(fields | {"wanted": {}}, kind)
        return replace(outer, wanted=_decoded(fields["wanted"]))
    if "commands" not in fields:
        return msgspec.convert(fields, kind)
    outer = msgspec.convert(fields | {"commands": ()}, kind)
    return replace(outer, commands=tuple(map(_decoded, fields["commands"])))
