"""Rolls on the Universal Table, Plot spent on them, and power stunts."""

from math import ceil

from msgspec.structs import replace

from plotledger.data.events import CharacterId, Line
from plotledger.data.games.plot import Feat, Rolled, Stunt, StuntAttempted
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.plot.purchases import powers_of, sheet_of
from plotledger.ledger.games.plot.refusals import (
    AlreadyMastered,
    NotAD100,
    ShiftWithoutColumn,
    SourceIsNoPower,
    SourceIsStunt,
    StuntNeedsSource,
    TraitAndRank,
    WrongSource,
)
from plotledger.ledger.games.ranks import column_for, column_of, is_number
from plotledger.ledger.games.universal_table import COLOURS, COLUMNS, is_column, shifted
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.text.names import check_new, find, nearest, same, starting_with
from plotledger.projections.games.plot.state import PlotCampaign

HIGHEST_FACE = 100


def colour_of(result: int, column: int, rules: PlotRules) -> str:
    ranks = rules.ranks
    for colour, lowest in ("Red", ranks.red), ("Yellow", ranks.yellow), ("Green", ranks.green):
        if result >= lowest[column]:
            return colour
    return "White"


def raised(natural: int, spend: int, rules: PlotRules) -> int:
    return min(HIGHEST_FACE, natural + spend * rules.roll.bonus)


def most_of_use(natural: int, rules: PlotRules) -> int:
    """The Plot that takes a die to the highest result, after which more changes nothing."""
    bonus = rules.roll.bonus
    return ceil((HIGHEST_FACE - natural) / bonus) if bonus else 0


def better_colours(feat: Feat, rules: PlotRules) -> dict[str, int]:
    """The least Plot, in all, that lifts a roll to each colour above its own."""
    found: dict[str, int] = {}
    for spend in range(feat.spend + 1, most_of_use(feat.natural, rules) + 1) if feat.column else ():
        colour = colour_of(raised(feat.natural, spend, rules), COLUMNS.index(feat.column), rules)
        if COLOURS.index(colour) > COLOURS.index(feat.colour):
            found.setdefault(colour, spend)
    return found


def needed(stunt: Stunt | None, rules: PlotRules) -> str:
    if not stunt:
        return "Red"
    return "Green" if stunt.successes >= rules.stunt.green_after else "Yellow"


def hindrance(campaign: PlotCampaign, character: CharacterId, trait: str) -> int:
    """Columns lost on a trait. A mastered stunt suffers its source's hindrance too."""
    hindrances = campaign.sheets[character].hindrances
    stunt = campaign.stunts[character].get(trait)
    shared = hindrances.get(stunt.power, 0) if stunt and stunt.mastered else 0
    return hindrances.get(trait, 0) + shared


def _resolved[F: Feat](event: F, column: int | None, shift: int, rules: PlotRules) -> F:
    if not 1 <= event.natural <= HIGHEST_FACE:
        raise NotAD100(event.natural)
    if event.spend < 0:
        raise BadValue(f"Plot spent on a roll is 1 or more, not {event.spend}.")
    result = raised(event.natural, event.spend, rules)
    price = (Line("Roll", event.spend, net_worth=True),) if event.spend else ()
    if column is None:
        return replace(event, result=result, price=price)
    column = shifted(column, shift)
    colour = colour_of(result, column, rules)
    return replace(event, result=result, price=price, column=COLUMNS[column], colour=colour)


def _trait_column(campaign: PlotCampaign, event: Feat, trait: str) -> tuple[int, int]:
    column = column_of(campaign.sheets[event.character].traits[trait], campaign.rule_table.ranks)
    return column, event.shift - hindrance(campaign, event.character, trait)


def roll(campaign: PlotCampaign, event: Rolled, context: DecisionContext) -> Rolled:
    # A chat log's rolls count for the player even after the character retires.
    if event.source and not event.spend:
        context.member(campaign, event.character)
    else:
        context.active(campaign, event.character)
    trait, rank, rules = event.trait, event.rank, campaign.rule_table
    if not (trait or rank):
        if event.shift:
            raise ShiftWithoutColumn()
        # Most entries are bare rolls, which have no outcome to store.
        if not (event.spend or event.price or event.result) and 0 < event.natural <= HIGHEST_FACE:
            return event
        return _resolved(event, None, 0, rules)
    if trait and rank:
        raise TraitAndRank()
    traits = campaign.sheets[event.character].traits
    if trait and context.typed and not starting_with(trait, traits):
        rank = trait if is_column(trait) or is_number(trait) else ""
    if rank:
        column = column_for(rank, rules.ranks)
        return _resolved(replace(event, trait="", rank=COLUMNS[column]), column, event.shift, rules)
    trait = context.find(trait, traits, "trait")
    return _resolved(replace(event, trait=trait), *_trait_column(campaign, event, trait), rules)


def _stunt_and_source(
    campaign: PlotCampaign, event: StuntAttempted, context: DecisionContext
) -> tuple[str, str]:
    sheet, stunts = sheet_of(campaign, event.character, context), campaign.stunts[event.character]
    name = same(event.name, stunts) or event.name
    begun = [name] if name in stunts else starting_with(event.continues, stunts)
    if event.continues and begun and (len(begun) == 1 or not event.power):
        name = find(name if name in stunts else event.continues, stunts, "stunt")
    elif not event.power:
        raise StuntNeedsSource(name, nearest(name, stunts))
    stunt = stunts.get(name)
    if stunt and stunt.mastered:
        raise AlreadyMastered(name)
    check_new(name, sheet.traits, campaign.name_of(event.character))
    context.check_no_slip(name, [*stunts, *sheet.traits])
    source = stunt.power if stunt and event.continues else event.power
    powers = powers_of(sheet)
    if same(source, sheet.traits) and not same(source, powers):
        raise SourceIsNoPower(source)
    if same(source, powers) or not same(source, stunts):
        source = context.find(source, powers, "power")
    if source not in powers or (source in stunts and stunts[source].mastered):
        raise SourceIsStunt(source)
    if stunt and stunt.power != source:
        raise WrongSource(name, stunt.power, source)
    return name, source


def attempt(
    campaign: PlotCampaign, event: StuntAttempted, context: DecisionContext
) -> StuntAttempted:
    name, source = _stunt_and_source(campaign, event, context)
    stunt, rules = campaign.stunts[event.character].get(name), campaign.rule_table
    column, shift = _trait_column(campaign, event, source)
    event = _resolved(event, column, shift, rules)
    need = needed(stunt, rules)
    success = COLOURS.index(event.colour) >= COLOURS.index(need)
    if stunt:
        rank = stunt.rank
    elif success:
        rank = campaign.sheets[event.character].traits[source]
    else:
        rank = rules.ranks.standard[max(0, column - 1)]
    successes = success + (stunt.successes if stunt else 0)
    fee = Line("Stunt fee", rules.stunt.fee, rules.stunt.fee_lowers_net_worth)
    return replace(
        event,
        name=name,
        power=source,
        needed=need,
        success=success,
        rank=rank,
        mastered=success and successes >= rules.stunt.mastered_after,
        price=(fee, *event.price),
    )
