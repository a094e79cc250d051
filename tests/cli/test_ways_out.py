"""What the command line adds to a refusal."""

import re

from plotledger.cli.games import commands_for
from plotledger.cli.ways_out import way_out
from plotledger.ledger import GAMES
from tests import manual
from tests.ledger.test_refusals import examples


def test_a_way_out_names_only_commands_and_options_that_there_are():
    known = {name: each for section in manual.sections().values() for name, each in section.items()}
    parameters = (
        each
        for section in manual.sections().values()
        for command in section.values()
        for each in command.params
    )
    options = {"--help", "--ledger", *(option for each in parameters for option in each.opts)}
    advisers = [way_out, *(commands_for(game).way_out for game in GAMES)]
    advice = " ".join(adviser(refusal) for refusal in examples() for adviser in advisers)
    named = set(re.findall(r"`(?:plotledger )?([a-z]+)[^`]*`", advice))
    assert len(named) > 10
    assert named <= {name.split()[0] for name in known}
    assert set(re.findall(r"--[a-z-]+", advice)) <= options


def test_it_follows_the_librarys_sentence_and_the_line_of_a_script(sample):
    said = sample.refused("batch -", "roll Nova 5\nbuy Nova talent Juggling")
    assert said == (
        "Error: Line 2: Nova has no learned origin, so a talent needs a teacher. Add --teacher.\n"
    )
