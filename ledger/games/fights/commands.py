"""The commands of a fight, for `Ledger.write`. Each game has its own `add_foe`."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.entries import FoeRating, FoeSheet, new_salt
from plotledger.data.events import CharacterId, InitiativeRolled
from plotledger.data.fights import DOWN, ConditionRuled, FoeAdded, FoeLeft, Recovered
from plotledger.ledger import refusals
from plotledger.ledger.errors import BadValue
from plotledger.ledger.text.names import checked_name, checked_names, find, same
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.keeping import merged
from plotledger.ledger.write.staging import required

Ratings = dict[str, FoeRating]


def _foe(draft: Draft, command: Command, name: str) -> CharacterId:
    return draft.references.opponents.find(name, *draft.place_of(command))


class FoeCommand(CommandWithOptions, frozen=True, kw_only=True):
    """What each game's `add_foe` takes beside its ratings. Its note and reason are private."""

    # None is the latest.
    session: int | None = None
    # Another foe, of any fight, whose ratings he has unless others are given.
    like: str = ""
    # He has no rating but those that are given, as on a form that shows them all.
    only_given: bool = False

    def ratings(self, draft: Draft, old: Ratings) -> Ratings:
        """The ratings that this command gives. `old` has those that the foe starts from."""
        raise NotImplementedError

    def rating_named(self, name: str, ratings: Ratings) -> str:
        return find(name, ratings, "rating")

    def _starting_ratings(self, draft: Draft, old: FoeSheet | None) -> Ratings:
        if self.drop and not (old or self.like):
            raise refusals.DropWithoutCorrection()
        if self.like:
            versions = draft.versions_of(_foe(draft, self, self.like))
            old = next(each.foe_sheet for each in reversed(versions) if each.foe_sheet)
        ratings = old.ratings if old else {}
        dropped = [self.rating_named(each, ratings) for each in self.drop]
        return {name: each for name, each in ratings.items() if name not in dropped}

    def add(self, draft: Draft, name: str | UnsetType) -> None:
        old, entry = draft.replaced_event(self, FoeAdded), draft.replaced(self)
        sessions, sheet = draft.references.sessions, entry.foe_sheet if entry else None
        number = sessions.chosen((self.session or old.session) if old else self.session)
        name = checked_name(required(name, old.name if old else None, "name", "a name"))
        day = self.on or (entry.on if entry and old and old.session == number else None)
        dated = replace(self, on=day or sessions[number].on)
        note = sheet.note if sheet and self.note is None else self.note or ""
        before = dated._starting_ratings(draft, sheet)
        kept = {} if self.only_given else before
        ratings = merged(kept, dated.ratings(draft, before), "rating")
        secret = FoeSheet(new_salt(), ratings, note)
        draft.add(replace(dated, note=""), FoeAdded(number, name), secret=secret)


class RemoveFoes(Command, frozen=True, tag="fights.remove_foes"):
    """Take foes out of the fight, since they have fled or been dealt with."""

    names: Sequence[str]

    def stage(self, draft: Draft) -> None:
        if self.replaces and len(self.names) > 1:
            raise BadValue("An entry removes one foe. Name only that one.")
        for name in checked_names(self.names, "foe"):
            draft.add(self, FoeLeft(_foe(draft, self, name)))


def remove_foes(*names: str) -> RemoveFoes:
    """Take foes out of the fight."""
    return RemoveFoes(names)


class RuleCondition(CommandWithOptions, frozen=True, tag="fights.condition"):
    """Record the GM's ruling that a character or a foe is stunned, say, until they recover."""

    character: str
    condition: str
    # They cannot act while it lasts, as anyone who is "down" cannot.
    out: bool | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old, condition = draft.kept(self, ConditionRuled(0, "")), checked_name(self.condition)
        condition = same(condition, [DOWN]) or condition
        out = condition == DOWN or given(self.out, old.out and old.condition != DOWN)
        draft.add(self, ConditionRuled(draft.fighter(self, self.character), condition, out))


class Recover(Command, frozen=True, tag="fights.recover"):
    """End a condition. With none named, end them all, and any exhaustion."""

    character: str
    condition: str = ""

    def stage(self, draft: Draft) -> None:
        condition = self.condition and checked_name(self.condition)
        draft.add(self, Recovered(draft.fighter(self, self.character), condition))


class RollInitiative(Command, frozen=True, tag="fights.roll_initiative"):
    """Roll initiative for a session's characters and foes, in the games that have it."""

    # None is the latest.
    session: int | None = None
    # Dice from the table, by name. The program rolls the rest.
    dice: Mapping[str, int] | None = None

    def stage(self, draft: Draft) -> None:
        old, known = draft.replaced_event(self, InitiativeRolled), draft.references
        faces = dict(zip(old.characters, old.dice, strict=True)) if old else {}
        number = known.sessions.chosen((self.session or old.session) if old else self.session)
        held = known.sessions[number]
        dated = self if old else self.using(on=held.on)
        for name, face in (self.dice or {}).items():
            who = draft.fighter(dated, name)
            if who not in held.players and who not in known.foes:
                raise refusals.NotInSession(name, number)
            if face < 1:
                raise BadValue(f"A die shows 1 or more, not {face}. Check {name}'s.")
            faces[who] = face
        # The rules add the other foes, since only they know who is in the fight by then.
        foes = known.opponents.everyone() if old else known.foes
        cast = *held.players, *sorted(who for who in faces if who in foes)
        draft.add(dated, InitiativeRolled(number, cast, tuple(faces.get(who, 0) for who in cast)))


# The names that the manual uses. Calling one makes the command, with its fields as arguments.
condition = RuleCondition
recover = Recover
roll_initiative = RollInitiative
