"""Every refusal's words, checked here and nowhere else. They are in refusals.txt beside this."""

import ast
import pickle
import re
from annotationlib import get_annotations
from datetime import UTC, date, datetime
from importlib.resources import files
from pathlib import Path

import pytest

from plotledger.ledger import BadValue, Damaged, NotAllowed, Refusal, StoreFault, refusals
from plotledger.ledger.games.plot.refusals import Roller
from tests.reflection import descendants

DAY = date(2026, 3, 14)
BY_TYPE = {bool: True, date: DAY, datetime: datetime(2026, 1, 2, tzinfo=UTC), list[str]: ["A", "B"]}
BY_NAME = {
    "month": "2026-03",
    "fields": ("rank",),
    "needed_by": (9, DAY),
    "on": DAY,
    "score": 9,
    "ratings": [("Nova", 2)],
    "problems": [BadValue("PROBLEM.").at("PLACE")],
    "sessions": [1, 2],
    "rollers": [Roller("123", ["Ana"], 2)],
    "entries": [refusals.StrandedEntry(7, False, "roll", DAY, BadValue("PROBLEM."))],
}


def example(kind):
    """With each number in its field's place, and each text as its field's name in capitals."""
    types = {
        name: each for base in kind.__mro__[::-1] for name, each in get_annotations(base).items()
    }
    values = (
        BY_NAME.get(name, BY_TYPE.get(types[name], place if types[name] is int else name.upper()))
        for place, name in enumerate(kind.field_names, 2)
    )
    return kind(*values)


def examples():
    return [example(kind) for kind in descendants(Refusal) if kind is not NotAllowed]


def test_each_says_what_is_wrong():
    said = "".join(f"{type(each).__name__}: {each}\n" for each in examples())
    assert said == Path(__file__).with_name("refusals.txt").read_text("utf-8")


def test_each_is_of_one_kind_and_survives_being_sent_between_processes():
    for each in examples():
        assert sum(isinstance(each, kind) for kind in (NotAllowed, StoreFault, Damaged)) == 1
        copy = pickle.loads(pickle.dumps(each.at("Line 3")))
        assert (type(copy), str(copy)) == (type(each), str(each))


@pytest.mark.parametrize("layer", ["ledger", "projections", "data"])
def test_no_text_below_the_command_line_names_an_option_or_a_command(layer):
    for path in Path(files(f"plotledger.{layer}")).rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [
            each.value
            for each in nodes
            if isinstance(each, ast.Constant) and each not in docstrings
        ]
        named = [each for each in texts if re.search(r"--[a-z]|`[a-z][^`]*`", str(each))]
        assert (path.name, named) == (path.name, [])
