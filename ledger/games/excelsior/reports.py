"""Excelsior Endeavor's events and sheets, in words."""

from collections.abc import Iterator

from plotledger.data.events import CharacterId, Event, Personal, TraitChanged
from plotledger.data.fights import DOWN, FoeAdded
from plotledger.data.games import excelsior
from plotledger.data.games.excelsior import Attacked, Healed, Pool, PoolRolled, Wounded
from plotledger.ledger.games.excelsior import rules
from plotledger.ledger.games.excelsior.luck import LuckReport as LuckReport
from plotledger.ledger.games.excelsior.luck import PlayerLuck as PlayerLuck
from plotledger.ledger.games.excelsior.luck import dice as dice
from plotledger.ledger.games.excelsior.odds import Odds as Odds
from plotledger.ledger.games.excelsior.odds import odds as odds
from plotledger.ledger.games.fights import reports as fights
from plotledger.ledger.games.fights.reports import order as order
from plotledger.ledger.games.story import story_text
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import FightPresenter, GamePresenter, GameSheet, NameOf
from plotledger.ledger.text.report import Block, Notice, Report, Table
from plotledger.ledger.text.words import counted, faces, listed, phrases_that_apply
from plotledger.ledger.write.receipt import Commit
from plotledger.projections.games.excelsior import HEALTH, ExcelsiorCampaign, Sheet

# What a hit of each colour may also do. The text leaves it to the GM.
RULINGS = {"Yellow": "a Slam", "Red": "a Slam or a Stun"}


def pool_text(event: Pool) -> str:
    extra = f"{event.extra:+} {'die' if abs(event.extra) == 1 else 'dice'}"
    parts = {f"{faces(event.dice)}; Null {faces(event.null)}": True, extra: event.extra}
    return "; ".join(phrases_that_apply(parts))


def _result(event: Pool) -> str:
    if not event.levels:
        return "a fumble" if event.fumble else "no success"
    # Where there is damage, the shift is already part of it.
    shift = 0 if event.power else event.shift
    effects: dict[str, object] = {f"effect up {counted(shift, 'column')}": shift}
    if isinstance(event, PoolRolled):
        effects[f"{event.column} {event.effect}"] = event.effect is not None
    effects[f"damage {event.damage}"] = event.power and event.colour != "White"
    return ", ".join([counted(event.levels, "level"), event.colour, *phrases_that_apply(effects)])


def describe(event: Event, names: NameOf) -> str | None:
    who = names(event.character) if isinstance(event, Personal) else ""
    match event:
        case PoolRolled():
            against = "" if event.against is None else f" against {event.against}"
            source = f", with {event.power}" * bool(event.power)
            text = f"{who} rolled {event.trait}{against}{source} ({pool_text(event)})"
            return fights.noting_old_pool(f"{text}: {_result(event)}", event)
        case Attacked():
            target = names(event.target)
            text = f"{who} attacked {target} with {event.power} ({event.trait}: {pool_text(event)})"
            down = f", and {target} is down" * bool(event.down and event.damage)
            return fights.noting_old_pool(f"{text}: {_result(event)}{down}", event)
        case Wounded():
            text = f"{who} took {event.damage} damage from a rating of {event.rating}"
            return text + ", and is down" * event.down
        case Healed(amount=int(amount)):
            # The entry holds the healing that was given, which may be more than there were wounds.
            return f"{who} was given {counted(amount, 'point')} of healing"
        case Healed():
            return f"{who} healed fully"
        case TraitChanged():
            return story_text(event, who)
    return fights.describe_fight(event, names)


def _details(event: Event, _: NameOf) -> Report | None:
    if not isinstance(event, Pool):
        return None
    said: dict[str, object] = {}
    if isinstance(event, Attacked):
        defence = f"Defended by {event.defended_by}" if event.defended_by else "Unopposed"
        said[f"{defence}, and resisted by {event.resisted_by}."] = True
    elif isinstance(event, PoolRolled):
        said["It names no source of damage, so its armour counts for nothing."] = (
            event.armour and not event.power
        )
    said[f"Damage: {event.basis}."] = event.basis
    return Notice(text) if (text := " ".join(phrases_that_apply(said))) else None


def _state(campaign: ExcelsiorCampaign, who: CharacterId) -> list[str]:
    sheet, conditions = campaign.sheets[who], fights.conditions_of(campaign, who)
    wounds = [counted(sheet.wounds, "wound")] * bool(sheet.wounds)
    if who not in campaign.foes and (health := sheet.health) is not None:
        wounds = [f"health {health - sheet.wounds} of {health}"]
    return list(dict.fromkeys([*wounds, *[DOWN] * campaign.is_down(who), *conditions]))


def _health_text(sheet: Sheet) -> str:
    if (health := sheet.health) is None:
        lacking = (each for each in HEALTH[sheet.layout] if each not in sheet.traits)
        return f"Health needs {listed(lacking)}"
    return f"Health: {health - sheet.wounds} of {health}"


def _figures(campaign: ExcelsiorCampaign, who: CharacterId) -> list[str]:
    sheet, base = campaign.sheets[who], rules.base_initiative(campaign, who)
    health = "Health is not known" if sheet.health is None else _health_text(sheet)
    return [health, *[f"Base initiative: {base}"] * (base is not None)]


class DamageDone(Report):
    """For JSON, the damage of a commit's one attack."""

    damage: int | None

    def blocks(self) -> list[Block]:
        return []


def _wounded(event: Event) -> list[CharacterId]:
    if isinstance(event, Attacked):
        return [event.target]
    return [event.character] if isinstance(event, Wounded | Healed) else []


def _findings(commit: Commit) -> list[Report]:
    found, campaign = fights.aftermath(commit, _wounded), commit.campaign
    assert isinstance(campaign, ExcelsiorCampaign)
    match [each for each in commit.entries if not each.automatic]:
        case [entry] if isinstance(entry.event, Attacked):
            found.append(DamageDone(entry.event.damage))
        case [entry] if isinstance(entry.event, FoeAdded):
            if (sheet := campaign.sheets.get(entry.original)) and sheet.health is None:
                lack = _health_text(sheet)
                found.append(
                    Notice(f"{lack}. Without that, this foe is down only when the GM rules so.")
                )
    return found


class ExcelsiorSheet(GameSheet):
    layout: excelsior.Layout
    # None until the sheet has every attribute that it is made from, as is `initiative`.
    health: int | None
    wounds: int
    down: bool
    conditions: list[str]
    initiative: int | None
    initiative_die: int
    # Human, super or cosmic, for each trait.
    scales: dict[str, str]

    def blocks(self) -> Iterator[Block]:
        names = dict.fromkeys([*excelsior.LAYOUTS[self.layout], *self.traits])
        rows = [(name, self.traits.get(name, "-"), self.scales.get(name, "")) for name in names]
        yield from (Table(("Trait", ">Rating", "Scale"), rows), "")
        if self.health is None:
            yield f"Health needs {', '.join(HEALTH[self.layout])}. Wounds: {self.wounds}"
        else:
            yield f"Health: {self.health - self.wounds} of {self.health}" + ", down" * self.down
        if self.initiative is not None:
            yield f"Initiative: {self.initiative} + d{self.initiative_die}"
        yield from fights.state_lines(self.conditions)


def _sheet(view: View, who: CharacterId) -> ExcelsiorSheet:
    campaign = view.state(ExcelsiorCampaign)
    own = campaign.sheets[who]
    return ExcelsiorSheet(
        traits=own.traits,
        layout=own.layout,
        health=own.health,
        wounds=own.wounds,
        down=campaign.is_down(who),
        conditions=fights.conditions_of(campaign, who),
        initiative=rules.base_initiative(campaign, who),
        initiative_die=campaign.rule_table.initiative.die,
        scales={
            name: rules.scale(rating, campaign.rule_table) for name, rating in own.traits.items()
        },
    )


PRESENTER = GamePresenter(
    describe=describe,
    sheet=_sheet,
    details=_details,
    findings=_findings,
    sections={"Dice": dice},
    fights=FightPresenter(
        state=_state,
        initiative=rules.base_initiative,
        sheet_text=fights.sheet_text,
        figures=_figures,
    ),
    unchecked=fights.UNCHECKED,
)
