"""Commands are data."""

from datetime import date
from pathlib import Path

import click
import pytest

from plotledger.cli.commands.batch import script_commands
from plotledger.cli.main import root
from plotledger.ledger import GAMES, SAMPLES, BadValue, Command, Ledger, commands
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.games.plot.imports import import_rolls
from tests import histories
from tests.reflection import descendants
from tests.running import GM


def test_equal_arguments_make_equal_commands_which_cannot_be_changed():
    peers = [[4, 4, 4]]
    rating = plot.rate("Nova", peers=peers).using(on=date(2026, 3, 1))
    peers.append([1, 1, 1])
    same = plot.rate("Nova", peers=iter([(4, 4, 4)]), on=date(2026, 3, 1))
    assert (rating, hash(rating)) == (same, hash(same))
    assert rating != plot.rate("Nova", peers=[(4, 4, 4)])
    with pytest.raises(AttributeError):
        rating.character = "Wren"


def test_every_command_has_a_docstring_and_a_tag_of_its_own():
    kinds = descendants(Command)
    assert all(vars(each).get("__doc__") for each in kinds)
    assert len({each.__struct_config__.tag for each in kinds}) == len(kinds) > 40


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_that_was_kept_as_json_is_written_the_same(blank, game):
    blank.sample(game)
    context = click.Context(root)
    context.params["ledger"] = blank.location
    with context:
        script = commands.together(
            script_commands((SAMPLES / f"{game}.txt").read_text("utf-8"), context)
        )
    kept = Command.from_json(script.to_json())
    assert kept == script
    again = GM("again").start(game, histories.INIT.get(game, ""))
    with Ledger(again.location) as ledger:
        ledger.write(kept)
    assert again.standings() == blank.standings()


def test_an_import_can_be_kept_too(sample):
    Path("rolls.csv").write_text("Date,Character,Value\n2026-03-20,Nova,50\n")
    with Ledger(sample.location) as ledger:
        receipt = ledger.write(Command.from_json(import_rolls("rolls.csv").to_json()))
    assert [(each.new, each.already) for each in receipt.findings] == [(1, 0)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{}",
        '{"command":"plot.nothing"}',
        '{"command":"plops.imports.rolls"}',
        '{"command":"CommandWithOptions"}',
        '{"command":"grant","character":"A","amount":"many"}',
        '{"command":"retire","character":"A","extra":1}',
        '{"command":"together","commands":[1]}',
    ],
)
def test_what_is_no_command_is_refused(text):
    with pytest.raises(BadValue):
        Command.from_json(text)
