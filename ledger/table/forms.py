"""What a seat can be asked, as records that any front end can draw."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct

from plotledger.ledger.errors import BadValue, NotAllowed
from plotledger.ledger.text.report import Block
from plotledger.ledger.text.typed_values import parse_int
from plotledger.ledger.text.words import listed
from plotledger.ledger.write.command import Command

LONGEST_NUMBER = 9


class Choice(Struct, frozen=True):
    value: str
    label: str
    detail: str = ""


def choices(*values: object) -> list[Choice]:
    return [Choice(str(each), str(each)) for each in values]


class Field(Struct, frozen=True):
    """One question. A hidden one carries what the form said when it was shown."""

    name: str
    label: str
    # One choice is made among "tiles", on a "scale" or from a "list", and any number of "ticks".
    kind: Literal[
        "text", "lines", "number", "date", "switch", "tiles", "scale", "list", "ticks", "hidden"
    ] = "text"
    choices: Sequence[Choice] = ()
    default: Sequence[str] = ()
    hint: str = ""
    optional: bool = False
    # The field is seldom needed, and so is folded away until it is opened.
    folded: bool = False
    # The field stays in sight beside the button, since it cannot be put right afterwards.
    docked: bool = False
    # The heading that it shares with its neighbours.
    group: str = ""

    @property
    def is_required(self) -> bool:
        return not (self.optional or self.folded or self.kind in ("switch", "hidden"))

    def shown(self, values: Sequence[str]) -> str:
        """An answer in words."""
        labels = {each.value: each.label for each in self.choices}
        return "Yes" if self.kind == "switch" else listed(labels.get(each, each) for each in values)


class Answers:
    """What was filled in, or what a link says, by name. What is left out is empty."""

    def __init__(self, values: Mapping[str, Sequence[str]]) -> None:
        self._values = values

    def all(self, name: str) -> list[str]:
        return [text for each in self._values.get(name, ()) if (text := each.strip())]

    def text(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def flag(self, name: str) -> bool:
        return bool(self.text(name))

    def parsed[T](self, name: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(self.text(name)) if self.text(name) else None
        except ValueError as error:
            raise BadValue(str(error)) from None

    def number(self, name: str) -> int:
        return self.parsed(name, parse_int) or 0

    def check(self, fields: Sequence[Field]) -> None:
        for field in fields:
            label, given = ", ".join(filter(None, (field.group, field.label))), self.all(field.name)
            if field.is_required and not given:
                raise BadValue(f"Fill in “{label}”.")
            if field.kind == "number" and len(self.text(field.name)) > LONGEST_NUMBER:
                raise BadValue(f"“{label}” takes one number, of at most {LONGEST_NUMBER} digits.")
            offered = {each.value for each in field.choices}
            if field.kind in ("tiles", "scale", "list", "ticks") and {*given} - offered:
                raise BadValue(f"What you chose for “{label}” is no longer on offer.")


class Link(Struct, frozen=True):
    """The way to a form."""

    label: str
    # The form's name, and what it is to be about.
    form: str
    arguments: Mapping[str, int | str] = {}
    detail: str = ""
    price: int | None = None
    # Why it cannot be had now.
    blocked: str = ""
    # It is what the seat most likely wants to do next.
    is_main: bool = False


class Task(Struct, frozen=True):
    """Something that is waiting for a seat."""

    title: str
    lines: Sequence[str] = ()
    links: Sequence[Link] = ()


class Form(Struct, frozen=True, kw_only=True):
    title: str
    button: str
    command: Callable[[Answers], Command]
    fields: Sequence[Field] = ()
    # What to read first.
    about: Sequence[Block] = ()
    # The answers and their price or their effect are shown before anything is written.
    review: bool = False
    # For a form with no review, the price that it showed for these answers.
    price: Callable[[Answers], int | None] = lambda _: None
    # The form holds scores, so no browser may keep it, and no key may tie it to its sender.
    secret: bool = False
    # Why the form cannot be used now. This is only shown: its command makes the real check.
    unavailable: NotAllowed | None = None
    # The form has already been sent. This is for a ballot, whose sending leaves no key to find.
    done: bool = False
    # Other forms that belong beside it.
    links: Sequence[Link] = ()
    # What to show afterwards.
    then: Literal["home", "dice", "sheet", "entry", "month"] = "home"

    @property
    def asks(self) -> bool:
        return bool(self.groups())

    def groups(self) -> list[tuple[str, list[Field]]]:
        """The fields that are shown, under their headings."""
        shown = (each for each in self.fields if each.kind != "hidden")
        return [(title, list(own)) for title, own in groupby(shown, lambda each: each.group)]
