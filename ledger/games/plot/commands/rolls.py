"""Rolls and stunts, and the Plot that is spent on them before the die and after."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.games.plot import Feat, Rolled, StuntAttempted
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot.feats import HIGHEST_FACE
from plotledger.ledger.games.plot.refusals import (
    AnotherDie,
    DieAlreadyUsed,
    NoPlotAnnounced,
    SeveralDice,
    UseAndReplace,
    UselessSpend,
)
from plotledger.ledger.games.plot.twins import ImportedTwins
from plotledger.ledger.games.ranks import Rank
from plotledger.ledger.text.names import checked_name, starting_with
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.receipt import Receipt

SPENT_AFTER = "Spent after the roll"


class FeatCommand(CommandWithOptions, frozen=True, kw_only=True):
    """What a roll and a stunt share."""

    # Columns up, or down if negative.
    shift: int | UnsetType = UNSET
    # Plot spent on the roll.
    spend: int | UnsetType = UNSET
    # The entry of a die that is already on the record, such as an imported one. It counts once.
    use: int | None = None
    # A typed die is not the imported one of the same player, night and face, and both count.
    another_die: bool = False

    def _old[F: Feat](self, draft: Draft, blank: F) -> F:
        """The facts to start from: all of a corrected feat, or only the die of a used roll."""
        if self.use is None:
            return draft.kept(self, blank)
        if self.replaces not in (None, self.use):
            raise UseAndReplace(self.use)
        die = draft.versions_of(self.use)[-1].event
        if not isinstance(die, Rolled) or die.spend:
            raise DieAlreadyUsed(self.use)
        if self.replaces or self.drop:
            return draft.kept(self, blank)
        return replace(blank, natural=die.natural, drawn=die.drawn, source=die.source)

    def _add(self, draft: Draft, feat: Feat, natural: int | None) -> None:
        """Add a feat, once this command's die, shift and spend have been put on it."""
        if natural is not None:
            feat = replace(feat, natural=natural, drawn=feat.drawn and natural == feat.natural)
        elif not feat.natural:
            feat = replace(feat, natural=draft.dice(HIGHEST_FACE), drawn=True)
        feat = replace(
            feat, shift=given(self.shift, feat.shift), spend=given(self.spend, feat.spend)
        )
        if self.use is None:
            entry = draft.add(self, feat)
            if not (feat.drawn or feat.source or self.another_die):
                draft.part(ImportedTwins).take(self, entry)
            return
        die, cast = draft.versions_of(self.use)[-1], draft.references.characters
        assert isinstance(die.event, Feat)
        players = {cast[each.character].player_on(die.on) for each in (feat, die.event)}
        if feat.natural != die.event.natural or len(players) > 1:
            raise AnotherDie(self.use)
        reason = draft.reason_or(self, "Uses a die already rolled", die.on)
        draft.add(self.using(reason=reason, replaces=self.use), feat)


class Roll(FeatCommand, frozen=True, tag="plot.roll"):
    """Record natural d100s, or with none have the program roll one."""

    character: str
    naturals: Sequence[int] = ()
    # The colour is read on this trait's column, or else on this rank's.
    trait: str | UnsetType = UNSET
    rank: Rank | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        spend = given(self.spend, 0)
        if len(self.naturals) > 1 and (spend or self.replaces is not None or self.use is not None):
            raise SeveralDice()
        # A spend that no die could use is a die that was typed in the wrong place.
        if spend > 1 and not self.naturals:
            bonus = draft.rules_for(self, PlotRules).roll.bonus
            if (spend - 1) * bonus >= HIGHEST_FACE:
                raise UselessSpend(spend)
        old = self._old(draft, Rolled(0, natural=0))
        # A roll is on one column, so naming either kind drops the other.
        trait = given(self.trait, old.trait if given(self.rank, "") == "" else "")
        rank = str(given(self.rank, "" if given(self.trait, "") else old.rank))
        feat = replace(old, character=draft.character(self.character), trait=trait, rank=rank)
        for natural in [*self.naturals] or (None,):
            self._add(draft, feat, natural)


def roll(
    character: str,
    *naturals: int,
    trait: str | UnsetType = UNSET,
    rank: Rank | UnsetType = UNSET,
    shift: int | UnsetType = UNSET,
    spend: int | UnsetType = UNSET,
    use: int | None = None,
    another_die: bool = False,
    drop: Sequence[str] = (),
) -> Roll:
    """Record natural d100s, or with none have the program roll one."""
    return Roll(
        character,
        naturals,
        trait,
        rank,
        shift=shift,
        spend=spend,
        use=use,
        another_die=another_die,
        drop=drop,
    )


class AttemptStunt(FeatCommand, frozen=True, tag="plot.stunt"):
    """Pay for and roll an attempt at a power stunt."""

    character: str
    name: str
    # Its source, which only a first attempt needs.
    power: str | UnsetType = UNSET
    # The natural d100. With None, the program rolls.
    roll: int | None = None

    def stage(self, draft: Draft) -> None:
        who, name = draft.character(self.character), checked_name(self.name)
        power, old = given(self.power, ""), self._old(draft, StuntAttempted(0, "", natural=0))
        continues = "" if power else name
        if not power and starting_with(name, [old.name]):
            name, power = old.name, old.power
        elif self.power is UNSET and old.power:
            # The source stands, unless the new name is that of a stunt which has its own.
            power = old.power
        feat = replace(old, character=who, name=name, power=power, continues=continues)
        self._add(draft, feat, self.roll)


class SpendAfterRoll(Command, frozen=True, tag="plot.spend_after_roll"):
    """Raise the Plot on a roll or a stunt, now that the die has been seen."""

    entry: int
    # In all, so that sending this twice spends it once.
    spend: int

    def stage(self, draft: Draft) -> None:
        live = draft.versions_of(self.entry)[-1]
        if not (isinstance(feat := live.event, Feat) and 0 < feat.spend <= self.spend):
            raise NoPlotAnnounced(self.entry)
        command = replace(
            self, replaces=self.entry, reason=draft.reason_or(self, SPENT_AFTER, live.on)
        )
        draft.add(command, replace(feat.facts(), spend=self.spend))


def spend_after_roll(receipt: Receipt, more: int) -> SpendAfterRoll:
    """Add Plot to the roll on a receipt."""
    entry = receipt.entries[0]
    announced = entry.event.spend if isinstance(entry.event, Feat) else 0
    return SpendAfterRoll(entry.original, announced + more, reason=entry.reason)
