"""Who may do what, in every game."""

from datetime import date

import pytest

from plotledger.ledger import commands, refusals, reports
from plotledger.ledger.commands import MOST_HOUSE_RULES
from plotledger.ledger.games.astrocross import commands as astrocross
from plotledger.ledger.games.excelsior import commands as excelsior
from plotledger.ledger.games.plops import commands as plops
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.games.plot.reports import dice
from plotledger.ledger.rules.deciders import MOST_CHARACTERS

BEFORE, RETIRED, AFTER = (date(2026, 1, day) for day in (9, 20, 21))
ASH = {
    "plot": plot.add_character(plot.OpeningSheet("Ash", "P", 60, powers={"Flight": 34})),
    "plops": plops.add_character("Ash", "P"),
    "excelsior": excelsior.add_character("Ash", "P", 3, {"Conditioning": 2}),
    "astrocross": astrocross.add_character("Ash", "P", 90),
}
SPEND = commands.spend("Ash", 1, "x")
NEEDS_TO_BE_ACTIVE = {
    "plot": [
        plot.roll("Ash", 5),
        plot.advance("Ash", "Agility"),
        plot.stunt("Ash", "Dive", "Flight"),
    ],
    "plops": [
        plops.roll("Ash"),
        plops.develop("Ash", "stat", "Wits"),
        plops.buy_optional_stat("Ash", "Faith"),
        plops.buy_prop("Ash", "Hat"),
        plops.buy_skill("Ash", "Go"),
        SPEND,
    ],
    "excelsior": [excelsior.roll("Ash", "Conditioning"), excelsior.damage("Ash", 1), SPEND],
    "astrocross": [astrocross.advance("Ash", "AGI"), astrocross.exhaustion("Ash", "Fail"), SPEND],
}
NEEDS_TO_HAVE_JOINED = {
    "plot": [
        plot.award("Ash", "dialog"),
        plot.hinder("Ash", "Flight"),
        plot.story("Ash", "talent", "Art"),
    ],
    "plops": [plops.story("Ash", "Wits", 1, "stat")],
    "excelsior": [excelsior.heal("Ash"), excelsior.story("Ash", "Flight", 1, "power")],
    "astrocross": [astrocross.story("Ash", "AGI", 1)],
}


def character(name, player="P"):
    return plot.add_character(plot.OpeningSheet(name, player))


@pytest.mark.parametrize("name", ASH)
def test_nothing_happens_before_joining_and_no_play_after_retiring(scenario, name):
    game = scenario(name).given(ASH[name], commands.retire("Ash", on=RETIRED))
    play = [*NEEDS_TO_BE_ACTIVE[name], commands.add_session("Ash")]
    upkeep = [*NEEDS_TO_HAVE_JOINED[name], commands.grant("Ash", 1), commands.hand_over("Ash", "Q")]
    for command in play + upkeep:
        game.when(command, reason="r", on=BEFORE).then_refused(
            refusals.NotJoined, name="Ash", on=BEFORE
        )
    for command in play:
        game.when(command, reason="r", on=AFTER).then_refused(
            refusals.IsRetired, name="Ash", on=AFTER
        )
    for command in upkeep:
        game.when(command, reason="r", on=AFTER).then(character=2)


def test_a_rename_may_change_only_the_letter_case(scenario):
    game = scenario().given(character("nova"))
    game.when(commands.rename("nova", "Nova")).then(name="Nova", former="nova")
    assert [each.name for each in reports.standings(game.view()).characters] == ["Nova"]


def test_a_player_keeps_one_spelling(scenario):
    game = scenario().given(character("A", "Ana"))
    game.when(character("B", "ANA")).then(player="Ana")
    game.given(plot.roll("A", 1), plot.roll("B", 2))
    assert [(each.player, each.count, each.sum) for each in dice(game.view()).players] == [
        ("Ana", 2, 3)
    ]


def test_a_campaign_has_a_limit_of_characters(scenario):
    game = scenario().given(*(character(f"C{n}") for n in range(MOST_CHARACTERS)))
    game.when(character("D")).then_refused(refusals.CampaignFull, what="characters", most=1000)


@pytest.fixture
def full_of_rules(scenario):
    """The house rules are entries 2 to 1001."""
    rules = (commands.set_rule("price.prop", n, "2026-01") for n in range(MOST_HOUSE_RULES))
    return scenario("plops").given(*rules)


@pytest.mark.parametrize("since", ["2025-12", "2026-01", "2026-02"])
def test_a_campaign_has_a_limit_of_house_rules(full_of_rules, since):
    full_of_rules.when(commands.set_rule("price.skill", 2, since)).then_refused(
        refusals.CampaignFull, what="house rules", most=1000
    )


def test_at_the_limit_a_house_rule_can_be_corrected_or_voided_to_make_room(full_of_rules):
    rule = commands.set_rule("price.skill", 2, "2026-02")
    full_of_rules.when(rule, replaces=1001, reason="typo").then(key="price.skill")
    full_of_rules.given(commands.void(2)).when(rule).then(key="price.skill")
