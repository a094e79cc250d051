from datetime import date

import pytest

from plotledger.ledger import BadValue
from plotledger.ledger.games.plot import refusals
from plotledger.ledger.games.plot.commands import (
    advance,
    buy_ally,
    buy_contact,
    buy_power,
    buy_talent,
)
from plotledger.ledger.refusals import AlreadyOwned, AmbiguousName, NotGiven, UnknownName
from tests.ledger.games.plot.campaigns import FEBRUARY, character, sheet, standings


def buyer(**fields):
    return character("A", balance=500, net_worth=50, **fields)


def next_steps(game):
    return {row.name: row.next_step for row in sheet(game).rows}


@pytest.mark.parametrize(
    ("trait", "rank", "suit", "price"),
    [
        ("Agility", 15, False, 6),
        ("Resources", 15, False, 4),
        ("Flight", 15, False, 9),
        ("Agility", 15, True, 3),
        ("Flight", 15, True, 6),
        ("Agility", 9, False, 1),
        ("Agility", 10, False, 2),
        ("Flight", 9, False, 2),
        ("Flight", 10, False, 3),
        ("Agility", 8, True, 0),
        ("Agility", 9, True, 1),
        ("Flight", 3, True, 0),
        ("Agility", 0, False, 5),
        ("Agility", 999, False, 104),
    ],
)
def test_the_price_of_a_step(scenario, trait, rank, suit, price):
    ranks = {"abilities": {"Agility": rank}, "resources": rank, "powers": {"Flight": rank}}
    game = scenario().given(buyer(**ranks, suit=[trait] if suit else []))
    assert next_steps(game)[trait] == price
    game.when(advance("A", trait)).then(cost=price)
    assert sheet(game).traits[trait] == rank + 1
    assert standings(game) == {"A": (500 - price, 50)}


def test_cresting_falls_on_the_last_number_of_each_column(scenario):
    game = scenario().given(buyer(powers={f"P{rank}": rank for rank in range(1001)}))
    steps = next_steps(game)
    crests = [rank for rank in range(1000) if steps[f"P{rank}"] != rank // 5 + 1]
    assert crests == [0, 2, 4, 7, 15, 25, 35, 45, 62, 87, 125, 175, 350, 999]
    game.when(advance("A", "P1000")).then_refused(refusals.AtCeiling, trait="P1000", ceiling=1000)


@pytest.mark.parametrize(
    ("rules", "steps"),
    [({}, 1), ({"advance.steps_per_month": 3}, 3), ({"advance.limit": "column"}, 4)],
)
def test_the_monthly_limit(scenario, rules, steps):
    step = advance("A", "Agility")
    game = scenario(rules=rules).given(buyer(abilities={"Agility": 3}), *[step] * steps)
    game.when(step, on=date(2026, 1, 31)).then_refused(
        refusals.MonthlyLimit, trait="Agility", month="2026-01"
    )
    game.when(advance("A", "Reason")).then(rank=7)
    game.when(step, on=FEBRUARY).then(rank=4 + steps)


@pytest.mark.parametrize(
    ("origin", "rank", "price", "weeks", "materials"),
    [
        ("innate", 1, 68, 0, False),
        ("innate", 25, 260, 0, False),
        ("tech", "Gd", 70, 0, True),
        ("learned", 4, 92, 4, False),
    ],
)
def test_the_price_and_conditions_of_a_new_power(scenario, origin, rank, price, weeks, materials):
    game = scenario().given(buyer(power_origin=origin))
    bought = game.when(buy_power("A", "Gills", rank, suit=True))
    bought.then(cost=price, training_weeks=weeks, materials=materials)
    assert sheet(game).suit == ["Gills"]


@pytest.mark.parametrize(
    ("fields", "options", "price"),
    [
        ({}, {"teacher": "T"}, 10),
        ({}, {"teacher": "T", "language": True}, 10),
        ({"talents": ["student"]}, {"teacher": "T"}, 8),
        ({"power_origin": "learned"}, {}, 5),
        ({"attribute_origin": "learned", "talents": ["Student"]}, {}, 4),
        ({"attribute_origin": "learned"}, {"language": True}, 3),
        ({"power_origin": "learned", "talents": ["Student"]}, {"language": True}, 2),
    ],
)
def test_the_price_of_a_talent(scenario, fields, options, price):
    game = scenario().given(buyer(**fields))
    game.when(buy_talent("A", "Latin", **options)).then(cost=price)
    assert "Latin" in sheet(game).talents


def test_contacts_allies_and_upgrades(hero):
    hero.when(buy_contact("A", "Oak")).then(cost=5)
    hero.when(buy_contact("A", "Elm")).then(cost=5)
    hero.when(buy_ally("A", "Ash", "Good")).then(cost=20)
    hero.when(buy_ally("A", "oak", 6)).then(cost=11)
    assert (sheet(hero).contacts, sheet(hero).allies) == (["Elm"], {"Ash": 10, "Oak": 6})


@pytest.mark.parametrize(
    ("purchase", "kind", "fields"),
    [
        (buy_power("A", "Gills", 26), refusals.BadStartingRank, {"rank": 26, "highest": 25}),
        (buy_power("A", "Gills", 0), refusals.BadStartingRank, {"rank": 0, "highest": 25}),
        (buy_power("A", "Gills", "Beyond"), BadValue, {}),
        (buy_power("A", "Gills"), NotGiven, {"fields": ("rank",)}),
        (buy_power("A", "FLIGHT", 2), AlreadyOwned, {"name": "Flight"}),
        (buy_talent("A", "Latin"), refusals.NeedsTeacher, {"name": "A"}),
        (buy_talent("A", "law", "T"), AlreadyOwned, {"name": "Law"}),
        (buy_contact("A", "Oak"), AlreadyOwned, {"name": "Oak"}),
        (buy_contact("A", "Ash"), AlreadyOwned, {"name": "Ash"}),
        (buy_ally("A", "Ash", 2), AlreadyOwned, {"name": "Ash"}),
        (buy_ally("A", "Elm", 1001), BadValue, {}),
        (buy_ally("A", "Elm", -1), BadValue, {}),
        (buy_ally("A", "Elm"), NotGiven, {"fields": ("resources",)}),
        (advance("A", "Flihgt"), UnknownName, {"nearest": "Flight"}),
        (advance("A", "F"), AmbiguousName, {"matches": ["Fighting", "Flight"]}),
    ],
)
def test_a_purchase_outside_the_rules_is_refused(scenario, purchase, kind, fields):
    owner = buyer(powers={"Flight": 10}, talents=["Law"], contacts=["Oak"], allies={"Ash": 4})
    scenario().given(owner).when(purchase).then_refused(kind, **fields)
