import random

import pytest

from plotledger.ledger import Ledger, Unconfirmed, commands
from plotledger.ledger.games.plot import commands as plot
from tests.running import quick_for

ON = "--on 2026-03-30"


def figures(gm):
    return gm.standings(), gm.dice(), gm.json("sheet Nova"), gm.payouts("2026-01")


def test_it_shows_what_it_took_back(sample):
    sample(f"roll Nova 57 --trait Flight --spend 2 {ON}")
    shown = sample("undo")
    assert "Voided entry 91: Nova rolled Flight 57, 77 with 2 Plot" in shown
    assert "Taking back entry 91" in shown
    assert "Nova gains 2" in shown
    sample.script("roll Nova 5\n" * 20, ON)
    assert "voided roll ×20" in sample("undo")


@pytest.mark.parametrize("seed", quick_for([0], range(4)))
def test_each_undo_goes_one_commit_further_back(sample, seed):
    rng, before = random.Random(seed), []
    for _ in range(25):
        if before and rng.random() < 0.35:
            sample("undo")
            assert figures(sample) == before.pop()
            continue
        die, state = rng.randint(1, 100), figures(sample)
        line = rng.choice(
            [
                f"roll Nova {die} {die} {ON}",
                f"roll Nova {die} --replaces 32 --reason slip",
                f"grant Nova {die} --reason story {ON}",
                f"buy Nova contact C{die} {ON}",
                f"void {rng.choice([32, 91, 92])} --reason twice",
                f"void {rng.randint(91, 99)} --commit --reason twice",
            ]
        )
        if sample.run(line).exit_code == 0:
            before.append(state)
    while before:
        sample("undo")
        assert figures(sample) == before.pop()
    assert sample.json("verify")["ok"]


def test_it_passes_over_what_others_wrote_and_what_they_struck_out(sample):
    sample(f"roll Nova 1 {ON}")
    sample(f"roll Nova 2 {ON}")
    with Ledger(sample.location, author="Ana") as ledger:
        ledger.write(commands.void(92), reason="Not mine")
        ledger.write(plot.roll("Nova", *[3] * 100))
    assert sample.json("undo --dry-run")["taken_back"] == [91]
    assert sample.json("undo")["taken_back"] == [91]


def test_it_stops_at_the_opening_and_at_a_close(gm):
    assert "nothing of gm's" in gm.refused("undo")
    gm("character add Nova --player Ana")
    gm("session add Nova --on 2026-01-05")
    gm("rate Nova --producer 3,3,3")
    gm("month close 2026-01")
    assert "2026-01" in gm.refused("undo")
    assert "comes first" in gm.refused("batch -", "roll Nova 5\nundo")


def test_it_says_that_a_ballot_in_the_box_stays(sample):
    sample("session add Nova Basalt Wren")
    sample("roll Nova 5")
    sample("rate Nova --peer 3,3,3 --by Ben")
    for line in "undo --dry-run", "undo":
        assert "changed only the ballot box" in sample.refused(line)
    shown = sample("undo")
    assert "Nova rolled 5" in shown and "waiting in the box" in shown


def test_an_undo_whose_answer_was_lost_is_not_done_twice(sample, monkeypatch):
    sample(f"roll Nova 1 {ON}")
    once = sample.dice()
    sample(f"roll Nova 2 {ON}")
    with Ledger(sample.location) as ledger:
        append = ledger.store.append

        def unanswered(*arguments):
            append(*arguments)
            raise Unconfirmed("The line dropped")

        monkeypatch.setattr(ledger.store, "append", unanswered)
        with pytest.raises(Unconfirmed):
            ledger.write(commands.undo())
    assert sample.json("undo")["repeated"]
    assert sample.dice() == once
