"""The commands of Plops. Each function returns a `Command` for `Ledger.write`."""

from collections.abc import Mapping, Sequence

from plotledger.data.events import TraitChanged
from plotledger.data.games import plops
from plotledger.data.games.plops import CORE_DICE, Category, Class, Realm, Trait
from plotledger.ledger.command import command
from plotledger.ledger.commands import admit, dice_for
from plotledger.ledger.draft import Draft
from plotledger.ledger.names import checked_name, checked_names


@command
def add_character(
    draft: Draft,
    name: str,
    player: str,
    *,
    balance: int | None = None,
    core: int | None = None,
    traits: Sequence[tuple[str, Trait]] = (),
    skills: Mapping[str, int] | None = None,
    props: Sequence[str] = (),
) -> None:
    rules, skills = draft.rules(), skills or {}
    traits = [(CORE_DICE, Trait("core", rules["start.core"] if core is None else core)), *traits]
    names = checked_names((name for name, _ in traits), "trait")
    opening = rules["start.plops"] if balance is None else balance
    event = plops.CharacterAdded(
        name=name,
        player=player,
        balance=opening,
        net_worth=opening,
        traits=dict(zip(names, (trait for _, trait in traits), strict=True)),
        skills=dict(zip(checked_names(skills, "skill"), skills.values(), strict=True)),
        props=checked_names(props, "prop"),
        in_play=balance is not None,
    )
    admit(draft, event)


@command
def develop(
    draft: Draft,
    character: str,
    category: Category,
    name: str = CORE_DICE,
    *,
    to: int | None = None,
    classes: Sequence[Class] = (),
    realm: Realm | None = None,
) -> None:
    who = draft.character(character)
    draft.add(plops.Developed(who, checked_name(name), category, to, tuple(classes), realm))


@command
def buy_optional_stat(
    draft: Draft,
    character: str,
    name: str,
    classes: Sequence[Class] = (),
    realm: Realm | None = None,
) -> None:
    who = draft.character(character)
    draft.add(plops.OptionalStatBought(who, checked_name(name), tuple(classes), realm))


@command
def buy_skill(
    draft: Draft,
    character: str,
    name: str,
    *,
    in_focus: bool = False,
    unusual: bool = False,
    dice: Sequence[int] | None = None,
) -> None:
    who, (faces, drawn) = draft.character(character), dice_for(draft, dice)
    draft.add(
        plops.SkillBought(who, checked_name(name), in_focus, unusual, dice=faces, drawn=drawn)
    )


@command
def buy_prop(draft: Draft, character: str, name: str, *, player_designed: bool = False) -> None:
    draft.add(plops.PropBought(draft.character(character), checked_name(name), player_designed))


@command
def roll(
    draft: Draft,
    character: str,
    *,
    stat: str = "",
    talent: str = "",
    focus: str = "",
    skill: str = "",
    boosts: int = 0,
    reroll: bool = False,
    dice: Sequence[int] | None = None,
) -> None:
    who, (faces, drawn) = draft.character(character), dice_for(draft, dice)
    stat = stat and checked_name(stat)
    draft.add(
        plops.TaskRolled(who, stat, talent, focus, skill, boosts, reroll, dice=faces, drawn=drawn)
    )


@command
def end_episode(draft: Draft, session: int | None = None) -> None:
    if session is None and (old := draft.replaced()) and isinstance(old.event, plops.EpisodeEnded):
        session = old.event.session
    draft.add(plops.EpisodeEnded(draft.sessions.chosen(session)))


@command
def story(draft: Draft, character: str, trait: str, value: int) -> None:
    draft.add(TraitChanged(draft.character(character), checked_name(trait), value))
