"""The commands of Plops, for `Ledger.write`. Characters and traits are given by name."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from plotledger.data.entries import FoeRating
from plotledger.data.games.plops import CORE_DICE as CORE_DICE
from plotledger.data.games.plops import Category as Category
from plotledger.data.games.plops import (
    CharacterAdded,
    Developed,
    EpisodeEnded,
    OptionalStatBought,
    PropBought,
    SkillBought,
    StoryChanged,
    TaskRolled,
)
from plotledger.data.games.plops import Class as Class
from plotledger.data.games.plops import Realm as Realm
from plotledger.data.games.plops import Trait as Trait
from plotledger.data.rules.plops import PlopsRules
from plotledger.ledger.games.fights.commands import FoeCommand, Ratings
from plotledger.ledger.games.plops.development import is_optional
from plotledger.ledger.games.plops.story import KINDS as KINDS
from plotledger.ledger.games.story import earlier_story, story_facts
from plotledger.ledger.text.names import checked_name, checked_names, same
from plotledger.ledger.write.command import Command, CommandWithOptions, given
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.keeping import merged, merged_names
from plotledger.ledger.write.staging import admit, dice_for, with_pool_mark


def _with_marks(trait: Trait, name: str, old: CharacterAdded) -> Trait:
    """A trait that is retyped keeps its classes and its realm."""
    was = old.traits.get(same(name, old.traits) or "")
    if not was or was.category != trait.category:
        return trait
    classes = sorted(_classes(was.classes, trait.classes), reverse=True)
    return replace(trait, classes=tuple(classes), realm=trait.realm or was.realm)


class AddCharacter(CommandWithOptions, frozen=True, tag="plops.add_character"):
    """Add a cast member. The creation limits apply unless a balance is given."""

    name: str | UnsetType = UNSET
    player: str | UnsetType = UNSET
    # Plops in hand, for a character who is already in play.
    balance: int | UnsetType | None = UNSET
    # Core Dice, by default those of a new character.
    core: int | None = None
    # Stats, talents, foci and group skills, each with its name.
    traits: Sequence[tuple[str, Trait]] = ()
    # Each skill's bonus so far.
    skills: Mapping[str, int] | UnsetType | None = UNSET
    props: Sequence[str] | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        start = draft.rules_for(self, PlopsRules).start
        blank = CharacterAdded(name="", player="", balance=start.plops, traits={}, skills={})
        old = draft.kept(self, blank)
        was_in_play = old.in_play
        if same("balance", self.drop):
            old = replace(old, in_play=False)
        typed = [(name, _with_marks(trait, name, old)) for name, trait in self.traits]
        if self.core is not None:
            typed.append((CORE_DICE, Trait("core", self.core)))
        # Core Dice have a field of their own, so they may not be among the traits.
        names = checked_names([*(name for name, _ in self.traits), CORE_DICE], "trait")
        traits = dict(zip(names, (trait for _, trait in typed), strict=False))
        skills = given(self.skills, None) or {}
        skills = dict(zip(checked_names(skills, "skill"), skills.values(), strict=True))
        balance = given(self.balance, old.balance if old.in_play else None)
        opening = balance if balance is not None else start.plops if old.in_play else old.balance
        event = CharacterAdded(
            name=given(self.name, old.name),
            player=given(self.player, old.player),
            balance=opening,
            net_worth=opening,
            traits=merged({CORE_DICE: Trait("core", start.core)} | old.traits, traits, "trait"),
            skills=merged(old.skills, skills, "skill"),
            props=merged_names(old.props, given(self.props, ()), "prop"),
            in_play=balance is not None,
        )
        # Format 1 charged no fee, and correcting another part of its entry must not add one.
        liable = event.traits if old.charged or was_in_play else traits
        has_fee = any(is_optional(each.category, each.classes) for each in liable.values())
        admit(draft, self, replace(event, charged=has_fee and not event.in_play))


class AddFoe(FoeCommand, frozen=True, tag="plops.add_foe"):
    """Add an opponent to a session's fight. His ratings are private, and have no limits."""

    name: str | UnsetType = UNSET
    # These three are as in `AddCharacter`.
    core: int | None = None
    traits: Sequence[tuple[str, Trait]] = ()
    skills: Mapping[str, int] | None = None

    def ratings(self, draft: Draft, old: Ratings) -> Ratings:
        usual = draft.rules_for(self, PlopsRules).start.core
        core = old[CORE_DICE].value if CORE_DICE in old else usual
        typed = [(CORE_DICE, FoeRating("core", core if self.core is None else self.core))]
        typed += ((name, FoeRating(trait.category, trait.value)) for name, trait in self.traits)
        typed += ((name, FoeRating("skill", bonus)) for name, bonus in (self.skills or {}).items())
        names = checked_names((name for name, _ in typed), "rating")
        return dict(zip(names, (rating for _, rating in typed), strict=True))

    def stage(self, draft: Draft) -> None:
        self.add(draft, self.name)


def _classes(old: Sequence[Class], typed: Sequence[Class] | UnsetType) -> tuple[Class, ...]:
    """A correction adds to the old classes, but Supernatural and Fantastic rule each other out."""
    new = tuple(given(typed, ()))
    rivals = {"supernatural", "fantastic"}
    return tuple(
        dict.fromkeys([*(each for each in old if not (each in rivals and rivals & {*new})), *new])
    )


class Develop(CommandWithOptions, frozen=True, tag="plops.develop"):
    """Raise or lower Core Dice, a stat, a talent, a focus or a group skill."""

    character: str
    category: Category
    name: str = CORE_DICE
    # The new value. By default, and with None, one step up.
    to: int | UnsetType | None = UNSET
    # What the trait is, or becomes.
    classes: Sequence[Class] | UnsetType = UNSET
    realm: Realm | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        blank = Developed(0, "", self.category)
        # The options of another kind of purchase do not apply.
        if (old := draft.kept(self, blank)).category != self.category:
            old = blank
        to, classes = given(self.to, old.to), _classes(old.classes, self.classes)
        realm: Realm | None = given(self.realm, old.realm)
        who, name = draft.character(self.character), checked_name(self.name)
        # Format 1 charged no fee, and correcting another part of its entry must not add one.
        optional = is_optional(self.category, classes if old.optional else given(self.classes, ()))
        draft.add(self, Developed(who, name, self.category, to, classes, realm, optional=optional))


class BuyOptionalStat(CommandWithOptions, frozen=True, tag="plops.buy_optional_stat"):
    """Add an optional stat, at 0."""

    character: str
    name: str
    classes: Sequence[Class] | UnsetType = UNSET
    realm: Realm | UnsetType | None = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, OptionalStatBought(0, ""))
        who, name = draft.character(self.character), checked_name(self.name)
        classes = _classes(old.classes, self.classes)
        draft.add(self, OptionalStatBought(who, name, classes, given(self.realm, old.realm)))


class BuySkill(CommandWithOptions, frozen=True, tag="plops.buy_skill"):
    """Buy a bonus to a skill."""

    character: str
    name: str
    # The skill is within a focus. By default it is as it was when it was last bought.
    in_focus: bool | UnsetType = UNSET
    # It is outside the character's background.
    unusual: bool | UnsetType = UNSET
    # The faces. With None, the program rolls.
    dice: Sequence[int] | None = None

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, SkillBought(0, "", None))
        faces, drawn = dice_for(draft.replaced(self), self.dice)
        who, name = draft.character(self.character), checked_name(self.name)
        in_focus, unusual = given(self.in_focus, old.in_focus), given(self.unusual, old.unusual)
        draft.add(self, SkillBought(who, name, in_focus, unusual, dice=faces, drawn=drawn))


class BuyProp(CommandWithOptions, frozen=True, tag="plops.buy_prop"):
    """Buy a prop."""

    character: str
    name: str
    # The player designs it, which costs more.
    player_designed: bool | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        designed = given(self.player_designed, draft.kept(self, PropBought(0, "")).player_designed)
        draft.add(
            self, PropBought(draft.character(self.character), checked_name(self.name), designed)
        )


class Roll(CommandWithOptions, frozen=True, tag="plops.roll"):
    """Roll a task: Core Dice, the dice of one trait of each kind, and a skill's bonus."""

    character: str
    stat: str | UnsetType = UNSET
    talent: str | UnsetType = UNSET
    focus: str | UnsetType = UNSET
    skill: str | UnsetType = UNSET
    # How many times extra dice are bought.
    boosts: int | UnsetType = UNSET
    # It is paid for as a re-roll.
    reroll: bool | UnsetType = UNSET
    # The faces. With None, the program rolls.
    dice: Sequence[int] | None = None
    group: str | UnsetType = UNSET
    # The character or the foe whose last roll it has to beat.
    target: str | UnsetType = UNSET

    def stage(self, draft: Draft) -> None:
        old = draft.kept(self, TaskRolled(0))
        faces, drawn = dice_for(entry := draft.replaced(self), self.dice)
        stat = given(self.stat, old.stat)
        event = TaskRolled(
            draft.fighter(self, self.character),
            stat and checked_name(stat),
            given(self.talent, old.talent),
            given(self.focus, old.focus),
            given(self.skill, old.skill),
            given(self.boosts, old.boosts),
            given(self.reroll, old.reroll),
            group=given(self.group, old.group),
            target=draft.target(self, self.target, old.target),
            dice=faces,
            drawn=drawn,
        )
        draft.add(self, with_pool_mark(entry, event))


class EndEpisode(Command, frozen=True, tag="plops.end_episode"):
    """End an episode, which earns its cast a Plop each."""

    # Any of its sessions. None is the latest.
    session: int | None = None

    def stage(self, draft: Draft) -> None:
        old = draft.replaced_event(self, EpisodeEnded)
        session = old.session if old and self.session is None else self.session
        draft.add(self, EpisodeEnded(draft.references.sessions.chosen(session)))


class Story(Command, frozen=True, tag="plops.story"):
    """Change, give or take something through game action, free. Needs a reason."""

    character: str
    trait: str
    # A prop has none.
    value: int | None = None
    # One of `KINDS`. Only what is not on the sheet needs it.
    what: str | UnsetType = UNSET
    lost: bool = False
    # What a trait is, or becomes.
    classes: Sequence[Class] = ()
    realm: Realm | None = None

    def stage(self, draft: Draft) -> None:
        old = earlier_story(draft, self, StoryChanged, self.trait)
        if self.lost or not old:
            old = StoryChanged(0, "", 0)
        typed = StoryChanged(
            draft.character(self.character),
            self.trait,
            0,
            lost=self.lost,
            classes=_classes(old.classes, self.classes),
            realm=self.realm or old.realm,
        )
        draft.add(self, story_facts(draft, self, typed, self.value, self.what, KINDS, ["prop"]))


# The names that the manual uses. Calling one makes the command, with its fields as arguments.
add_character = AddCharacter
add_foe = AddFoe
buy_optional_stat = BuyOptionalStat
buy_prop = BuyProp
buy_skill = BuySkill
develop = Develop
end_episode = EndEpisode
roll = Roll
story = Story
