"""Requests and disputes at the command line. Requests come from a seat."""

from datetime import date

import pytest

from plotledger.ledger import Command, Ledger, table
from plotledger.ledger.games.plot import commands as plot

ANA = table.Seat("player", "Ana")


def ask(gm, command, seat=ANA):
    with Ledger(gm.location) as ledger:
        return ledger.write(table.Move(seat, command), author=seat.name).entries[0].number


def waiting(gm):
    return [(each["number"], each["kind"], each["character"]) for each in gm.json("inbox")["open"]]


def test_a_request_is_priced_when_made_and_charged_when_approved(sample):
    before = sample.standings()["Nova"]
    number = ask(sample, plot.buy_talent("Nova", "Cooking", "Mags"))
    assert (waiting(sample), sample.standings()["Nova"]) == ([(91, "request", "Nova")], before)
    assert "the talent Cooking, taught by Mags, at 8" in sample("inbox")
    assert sample.cost(f"approve {number}") == 8
    assert (waiting(sample), sample.standings()["Nova"]) == ([], (before[0] - 8, before[1]))
    assert "already been answered, by entry 92" in sample.refused(f"approve {number}")
    sample("void 92 --commit --reason slip")
    assert (waiting(sample), sample.standings()["Nova"]) == ([(91, "request", "Nova")], before)
    assert sample.json("verify")["ok"]


def test_a_declined_request_needs_a_reason_and_costs_nothing(sample):
    before, number = sample.standings(), ask(sample, plot.buy_contact("Nova", "Mags"))
    assert "--reason" in sample.refused(f"decline {number}")
    assert "`approve` or `decline`" in sample.refused(f"dispute settle {number} --reason no")
    sample(f"decline {number} --reason 'She has left town'")
    assert (waiting(sample), sample.standings()) == ([], before)
    assert "She has left town" in sample("log --last 1")


def test_an_approval_charges_a_lower_price_but_never_a_higher_one(sample):
    number, month = ask(sample, plot.buy_contact("Nova", "Mags")), sample.json("standings")["as_of"]
    sample(f"rules set friends.contact 6 --from {month[:7]}")
    assert "asked for at 5, and now costs 6" in sample.refused(f"approve {number}")
    sample(f"rules set friends.contact 4 --from {month[:7]}")
    assert sample.cost(f"approve {number}") == 4


def test_an_approval_that_cannot_be_paid_for_leaves_the_request_open(sample):
    number = ask(sample, plot.buy_contact("Nova", "Mags"))
    sample("grant Nova -32 --reason Fined")
    assert "cannot afford" in sample.refused(f"approve {number}")
    assert waiting(sample) == [(number, "request", "Nova")]


def test_an_approval_follows_the_character_and_not_the_name(sample):
    number = ask(sample, plot.buy_contact("Nova", "Mags"))
    sample("character rename Nova Supernova --on 2026-04-01")
    sample("character add Nova --player Eli --balance 50")
    sample(f"approve {number}")
    assert [sample.json(f"sheet {who}")["contacts"] for who in ("Supernova", "Nova")] == [
        ["Mags"],
        [],
    ]


def test_a_nominated_line_is_paid_with_its_session_whenever_it_is_approved(sample):
    number = ask(sample, plot.award("Basalt", "dialog", "Mind the gap."))
    sample("month close 2026-03")
    sample(f"approve {number}")
    assert sample.payouts("2026-03", "lines")["Basalt"]["Quotable Dialog"] == 2


def test_a_dispute_keeps_its_figures_and_its_answer_together(sample):
    sample("dispute open Nova --month 2026-01 --text 'My dice were worse than that'")
    then = sample.payouts("2026-01")["Nova"]
    sample("roll Nova 19 --replaces 32 --reason 'Digits swapped'")
    assert "--reason" in sample.refused("dispute settle 91")
    assert "`dispute settle`" in sample.refused("approve 91")
    sample("dispute settle 91 --reason 'They were'")
    sample("roll Nova 91 --replaces 32 --reason 'Changed again later'")
    shown = sample.json("dispute show 91")
    totals = [
        sum(line["amount"] for line in each["figures"]["lines"])
        for each in (shown, shown["answer"])
    ]
    assert (totals, shown["answer"]["reason"], waiting(sample)) == (
        [then, then + 2],
        "They were",
        [],
    )
    assert sample.json("inbox --known-at 91")["open"][0]["kind"] == "dispute"
    sample("publish site")
    assert type(sample)("site/players.ledger").json("dispute show 91") == shown


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--text no", "either an entry or a month"),
        ("--entry 32 --month 2026-01 --text no", "either an entry or a month"),
        ("--entry 999 --text no", "no entry 999"),
        ("--entry 32 --text ' '", "Say what is wrong"),
        # A preview rests on scores, and must not reach the chain.
        ("--month 2026-03 --text no", "has not been paid"),
        ("--entry 32 --text no --replaces 90 --reason r", "is not corrected"),
    ],
)
def test_a_dispute_that_makes_no_sense_is_refused(sample, options, cause):
    assert cause in sample.refused(f"dispute open Nova {options}")


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (plot.advance("Basalt", "Agility"), "NotYours"),
        (plot.buy_contact("Basalt", "Mags"), "NotYours"),
        (plot.roll("Nova", 19, trait="Flight").using(replaces=32, reason="r"), "NotYours"),
        (plot.roll("Nova", use=32), "NotYours"),
        (plot.roll("Nova", 5).using(on=date(2026, 3, 14)), "NotAtTheTable"),
        (plot.vote("Ben", {"Nova": (5, 5, 5)}), "NotYours"),
        (plot.close_month("2026-03"), "NotYours"),
        (table.Approve(91), "NotYours"),
        (table.OpenDispute("Basalt", "no", 32), "NotYours"),
        (plot.buy_contact("Nova", "Mags"), "AlreadyAsked"),
    ],
)
def test_a_player_sends_only_what_is_hers(sample, command, refusal):
    ask(sample, plot.buy_contact("Nova", "Mags"))
    with pytest.raises(getattr(table.refusals, refusal)):
        ask(sample, command)


def test_a_move_can_be_kept_as_json():
    move = table.Move(ANA, plot.buy_contact("Nova", "Mags"), price=5)
    assert Command.from_json(move.to_json()) == move
