"""The GM's form for adding or correcting a foe, to which each game adds its ratings."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.fights import FoeAdded
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.fights.commands import FoeCommand, Ratings
from plotledger.ledger.table.forms import Answers, Field, Form, Link
from plotledger.ledger.table.game_table import MakeForm
from plotledger.ledger.table.refusals import NotFound
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.names import checked_names
from plotledger.ledger.text.typed_values import parse_int
from plotledger.ledger.write.command import Command


def ratings_field(
    kind: str, label: str, example: str, old: Ratings, shown: Callable[[int], object] = str
) -> Field:
    lines = (f"{name} {shown(each.value)}" for name, each in old.items() if each.kind == kind)
    hint = f"One on each line, such as {example}."
    return Field(kind, label, "lines", default=["\n".join(lines)], hint=hint, optional=True)


def typed_ratings(answers: Answers, name: str) -> dict[str, str]:
    """What a `ratings_field` was answered with."""
    found = []
    for line in filter(None, map(str.strip, re.split("[\n,;]", answers.text(name)))):
        if not (match := re.fullmatch(r"(.{0,200}?[^\s=:])[\s=:]{1,9}([-+−]?\d+[-+−]?)", line)):
            raise BadValue(f"“{line[:40]}” needs a name and then a number.")
        found.append((match[1], match[2]))
    checked_names((each for each, _ in found), "rating")
    return dict(found)


def typed_numbers(answers: Answers, name: str) -> dict[str, int]:
    try:
        return {each: parse_int(value) for each, value in typed_ratings(answers, name).items()}
    except ValueError as error:
        raise BadValue(str(error)) from None


def form_with(
    fields: Callable[[SeatView, Ratings], Sequence[Field]], command: Callable[[Answers], FoeCommand]
) -> MakeForm:
    """It starts with the ratings of the foe that it corrects, or of one that he is `like`."""

    def form(seat: SeatView, arguments: Answers) -> Form:
        who, view = arguments.number("entry"), seat.present.with_scores
        model = who or arguments.number("like")
        everyone = view.foes.everyone()
        if model and model not in everyone:
            raise NotFound("foe")
        sheet = view.versions.of(model)[-1].foe_sheet if model else None
        old, name = sheet.ratings if sheet else {}, view.name_of(model) if model else ""

        def made(answers: Answers) -> Command:
            typed = replace(command(answers), note=answers.text("note"), only_given=True)
            if who:
                return typed.using(replaces=who, reason="Corrected on the site")
            return replace(typed, like=name)

        earlier = {each.name: number for number, each in sorted(everyone.items())}
        return Form(
            title=f"Correct {name}" if who else f"A foe like {name}" if model else "Add a foe",
            button="Save" if who else "Add to the fight",
            command=made,
            review=bool(who),
            about=["The players see a foe's name, dice and state, and none of the ratings."],
            fields=[
                Field("name", "Name", default=[name]),
                *fields(seat, old),
                Field("note", "Private note", default=[sheet.note] if sheet else [], optional=True),
            ],
            links=[
                Link(f"Like {each}", "foe", {"like": number})
                for each, number in sorted(earlier.items(), key=lambda each: -each[1])[:8]
                if not model
            ],
        )

    return form


def corrections(entry: Entry) -> list[Link]:
    is_foe = isinstance(entry.event, FoeAdded)
    return [Link("Correct the ratings", "foe", {"entry": entry.original})] * is_foe
