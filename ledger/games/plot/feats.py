"""Rolls on the Universal Table, Plot spent on them, and power stunts."""

from typing import TypeVar

from msgspec.structs import replace

from plotledger.data.events import CharacterId, Line
from plotledger.data.games.plot import Feat, Rolled, Stunt, StuntAttempted
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.games.plot.purchases import powers_of, sheet_of
from plotledger.ledger.games.ranks import column_for, column_of, is_number
from plotledger.ledger.games.universal_table import COLOURS, COLUMNS, is_column, shifted
from plotledger.ledger.names import check_new, find, nearest, same, starting_with
from plotledger.projections.campaign import Rules
from plotledger.projections.games.plot.state import PlotCampaign

F = TypeVar("F", bound=Feat)
HIGHEST_FACE = 100


def colour_of(result: int, column: int, rules: Rules) -> str:
    for colour, key in ("Red", "ranks.red"), ("Yellow", "ranks.yellow"), ("Green", "ranks.green"):
        if result >= rules[key][column]:
            return colour
    return "White"


def needed(stunt: Stunt | None, rules: Rules) -> str:
    if not stunt:
        return "Red"
    return "Green" if stunt.successes >= rules["stunt.green_after"] else "Yellow"


def hindrance(campaign: PlotCampaign, character: CharacterId, trait: str) -> int:
    """Columns lost on a trait. A mastered stunt suffers its source's hindrance too."""
    hindrances = campaign.sheets[character].hindrances
    stunt = campaign.stunts[character].get(trait)
    shared = hindrances.get(stunt.power, 0) if stunt and stunt.mastered else 0
    return hindrances.get(trait, 0) + shared


def _resolved(event: F, column: int | None, shift: int, rules: Rules) -> F:
    if not 1 <= event.natural <= HIGHEST_FACE:
        raise Refusal(f"A d100 shows 1 to 100 (00 is 100), not {event.natural}. Check the roll.")
    if event.spend < 0:
        raise Refusal(f"Plot spent on a roll is 1 or more, not {event.spend}.")
    result = min(HIGHEST_FACE, event.natural + event.spend * rules["roll.bonus"])
    price = (Line("Roll", event.spend, net_worth=True),) if event.spend else ()
    if column is None:
        return replace(event, result=result, price=price)
    column = shifted(column, shift)
    colour = colour_of(result, column, rules)
    return replace(event, result=result, price=price, column=COLUMNS[column], colour=colour)


def _trait_column(campaign: PlotCampaign, event: Feat, trait: str) -> tuple[int, int]:
    column = column_of(campaign.sheets[event.character].traits[trait], campaign.rules)
    return column, event.shift - hindrance(campaign, event.character, trait)


def roll(campaign: PlotCampaign, event: Rolled, moment: Moment) -> Rolled:
    # A chat log's rolls count for the player even after the character retires.
    if event.source and not event.spend:
        moment.member(campaign, event.character)
    else:
        moment.active(campaign, event.character)
    trait, rank, rules = event.trait, event.rank, campaign.rules
    if not (trait or rank):
        if event.shift:
            raise Refusal("A shift moves a column, so it needs --trait or --rank.")
        # Most entries are bare rolls, which have no outcome to store.
        if not (event.spend or event.price or event.result) and 0 < event.natural <= HIGHEST_FACE:
            return event
        return _resolved(event, None, 0, rules)
    if trait and rank:
        raise Refusal("A roll is on one column. Give --trait or --rank, not both.")
    traits = campaign.sheets[event.character].traits
    if trait and moment.typed and not starting_with(trait, traits):
        rank = trait if is_column(trait) or is_number(trait) else ""
    if rank:
        column = column_for(rank, rules)
        return _resolved(replace(event, trait="", rank=COLUMNS[column]), column, event.shift, rules)
    trait = moment.find(trait, traits, "trait")
    return _resolved(replace(event, trait=trait), *_trait_column(campaign, event, trait), rules)


def _stunt_and_source(
    campaign: PlotCampaign, event: StuntAttempted, moment: Moment
) -> tuple[str, str]:
    sheet, stunts = sheet_of(campaign, event.character, moment), campaign.stunts[event.character]
    name = same(event.name, stunts) or event.name
    begun = [name] if name in stunts else starting_with(event.continues, stunts)
    if event.continues and begun and (len(begun) == 1 or not event.power):
        name = find(name if name in stunts else event.continues, stunts, "stunt")
    elif not event.power:
        near = nearest(name, stunts)
        raise Refusal(
            f"This is a first attempt at {name}. "
            + (f"Did you mean {near}? If not, name" if near else "Name")
            + " its source with --power."
        )
    stunt = stunts.get(name)
    if stunt and stunt.mastered:
        raise Refusal(f"{name} is mastered and needs no attempt. Use `roll --trait`.")
    check_new(name, sheet.traits, campaign.name_of(event.character))
    moment.check_no_slip(name, [*stunts, *sheet.traits])
    source = stunt.power if stunt and event.continues else event.power
    powers = powers_of(sheet)
    if same(source, sheet.traits) and not same(source, powers):
        raise Refusal(f"{source} is not a power, and stunts come from powers. Name a power.")
    if same(source, powers) or not same(source, stunts):
        source = moment.find(source, powers, "power")
    if source not in powers or (source in stunts and stunts[source].mastered):
        raise Refusal(f"{source} is a stunt, and no stunt comes from a stunt. Name a power.")
    if stunt and stunt.power != source:
        raise Refusal(f"{name} comes from {stunt.power}, not {source}. Check --power.")
    return name, source


def attempt(campaign: PlotCampaign, event: StuntAttempted, moment: Moment) -> StuntAttempted:
    name, source = _stunt_and_source(campaign, event, moment)
    stunt, rules = campaign.stunts[event.character].get(name), campaign.rules
    column, shift = _trait_column(campaign, event, source)
    event = _resolved(event, column, shift, rules)
    need = needed(stunt, rules)
    success = COLOURS.index(event.colour) >= COLOURS.index(need)
    if stunt:
        rank = stunt.rank
    elif success:
        rank = campaign.sheets[event.character].traits[source]
    else:
        rank = rules["ranks.standard"][max(0, column - 1)]
    successes = success + (stunt.successes if stunt else 0)
    fee = Line("Stunt fee", rules["stunt.fee"], rules["stunt.fee_lowers_net_worth"])
    return replace(
        event,
        name=name,
        power=source,
        needed=need,
        success=success,
        rank=rank,
        mastered=success and successes >= rules["stunt.mastered_after"],
        price=(fee, *event.price),
    )
