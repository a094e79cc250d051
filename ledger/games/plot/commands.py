"""The Plot game's commands. Each function returns a `Command` for `Ledger.write`."""

import os
from collections.abc import Sequence
from typing import Any

from plotledger.data.entries import Ballots, Scores
from plotledger.data.games import plot
from plotledger.ledger.command import Command, command
from plotledger.ledger.commands import admit
from plotledger.ledger.dates import checked_month, last_day, month_of
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.plot.feats import HIGHEST_FACE
from plotledger.ledger.games.plot.sheets import OpeningSheet, opening
from plotledger.ledger.games.ranks import Rank, rank_number
from plotledger.ledger.names import checked_name, checked_text, starting_with

SALT_SIZE = 16


@command
def add_character(draft: Draft, sheet: OpeningSheet) -> None:
    admit(draft, opening(sheet, draft.rules()))


def anonymous(producer: Scores | None, peers: Sequence[Scores]) -> Ballots:
    """Salt the scores, and sort each category so that nothing tells the peers apart."""
    if any(len(scores) != len(plot.CATEGORIES) for scores in (*peers, producer or (0, 0, 0))):
        raise Refusal("A ballot has three scores: Producer's, People's and Network's Choice.")
    categories = [sorted(scores) for scores in zip(*peers, strict=True)]
    return Ballots(os.urandom(SALT_SIZE).hex(), producer, tuple(zip(*categories, strict=True)))


@command
def rate(
    draft: Draft,
    character: str,
    *,
    session: int | None = None,
    producer: Scores | None = None,
    peers: Sequence[Scores] = (),
    keep: bool = False,
) -> None:
    who, old = draft.character(character), draft.replaced()
    if keep and old and old.ballots:
        producer, peers = producer or old.ballots.producer, peers or old.ballots.peers
    if not producer and not peers:
        raise Refusal("A rating needs a ballot. Add --producer A,B,C or --peer A,B,C.")
    if session is None and old and isinstance(old.event, plot.Rated):
        session = old.event.session
    if session is None and (session := draft.sessions.latest(who)) is None:
        raise Refusal(
            f"{draft.characters[who].name} has played no session. Use `session add` first."
        )
    event = plot.Rated(who, session, producer is not None, len(peers))
    draft.add(event, on=draft.sessions[session].on, ballots=anonymous(producer, peers))


def _die(draft: Draft, natural: int | None) -> dict[str, Any]:
    """The fields of a feat that say what was rolled, and how. A correction keeps its die."""
    old = draft.replaced()
    if old and isinstance(kept := old.event, plot.Feat):
        face = kept.natural if natural is None else natural
        return {
            "natural": face,
            "drawn": kept.drawn and face == kept.natural,
            "source": kept.source,
        }
    return {"natural": draft.dice(100), "drawn": True} if natural is None else {"natural": natural}


@command
def roll(
    draft: Draft,
    character: str,
    *naturals: int,
    trait: str = "",
    rank: Rank = "",
    shift: int = 0,
    spend: int = 0,
) -> None:
    if len(naturals) > 1 and (spend or draft.command.replaces is not None):
        raise Refusal("--spend and --replaces go with one roll. Enter the others separately.")
    # `--spend 57` is a slip for `57 --spend`.
    if spend > 1 and not naturals and (spend - 1) * draft.rules()["roll.bonus"] >= HIGHEST_FACE:
        raise Refusal(f"No roll can use {spend} Plot. Put the die's VALUE before --spend.")
    who = draft.character(character)
    for value in naturals or [None]:
        draft.add(
            plot.Rolled(who, trait, str(rank), shift=shift, spend=spend, **_die(draft, value))
        )


@command
def stunt(
    draft: Draft,
    character: str,
    name: str,
    *,
    power: str = "",
    roll: int | None = None,
    shift: int = 0,
    spend: int = 0,
) -> None:
    who, name, old = draft.character(character), checked_name(name), draft.replaced()
    continues, was = "" if power else name, old and old.event
    # A corrected first attempt need not name its source again.
    if isinstance(was, plot.StuntAttempted) and starting_with(continues, [was.name]):
        name, power = was.name, was.power
    die = _die(draft, roll)
    draft.add(plot.StuntAttempted(who, name, power, continues, shift=shift, spend=spend, **die))


@command
def on_die_of(draft: Draft, entry: int, feat: Command) -> None:
    """Make a roll or stunt out of a die that is already on the record, so that it counts once."""
    outer, die = draft.command, draft.versions(entry)[-1]
    if outer.replaces not in (None, entry):
        raise Refusal(f"--use does not go with --replaces. If both are one die, `void {entry}`.")
    if not isinstance(die.event, plot.Rolled) or die.event.spend:
        raise Refusal(f"Entry {entry} is not an unused roll. See `plotledger log --kind roll`.")
    reason = draft.reason_or("Uses a die already rolled", die.on)
    draft.run(feat.using(on=outer.on, note=outer.note, reason=reason, replaces=entry))
    used = draft.versions(entry)[-1].event
    assert isinstance(used, plot.Feat)
    players = {draft.characters[each.character].player_on(die.on) for each in (used, die.event)}
    if used.natural != die.event.natural or len(players) > 1:
        raise Refusal(f"Entry {entry} is another player's roll, or another face. Check the number.")


@command
def award(draft: Draft, character: str, award: plot.Quotable, quote: str = "") -> None:
    draft.add(plot.Quoted(draft.character(character), award, checked_text(quote, "quote")))


@command
def advance(draft: Draft, character: str, trait: str) -> None:
    draft.add(plot.Advanced(draft.character(character), trait))


@command
def buy_power(draft: Draft, character: str, name: str, rank: Rank, *, suit: bool = False) -> None:
    number = rank_number(rank, draft.rules())
    draft.add(plot.PowerBought(draft.character(character), checked_name(name), number, suit))


@command
def buy_talent(
    draft: Draft, character: str, name: str, *, teacher: str = "", language: bool = False
) -> None:
    teacher = teacher and checked_name(teacher, "teacher")
    draft.add(plot.TalentBought(draft.character(character), checked_name(name), teacher, language))


@command
def buy_contact(draft: Draft, character: str, name: str) -> None:
    draft.add(plot.ContactBought(draft.character(character), checked_name(name)))


@command
def buy_ally(draft: Draft, character: str, name: str, resources: Rank) -> None:
    number = rank_number(resources, draft.rules())
    draft.add(plot.AllyBought(draft.character(character), checked_name(name), number))


@command
def hinder(draft: Draft, character: str, power: str, columns: int) -> None:
    """Shift a power's rolls down by some columns. 0 lifts the hindrance."""
    draft.add(plot.Hindered(draft.character(character), power, abs(columns)))


@command
def story(
    draft: Draft,
    character: str,
    what: plot.Possession,
    name: str,
    rank: Rank | None = None,
    *,
    lost: bool = False,
    suit: bool | None = None,
) -> None:
    number = None if rank is None else rank_number(rank, draft.rules())
    who = draft.character(character)
    draft.add(plot.StoryChanged(who, what, checked_name(name), number, lost, suit))


@command
def close_month(draft: Draft, month: str, random_choice: str | None = None) -> None:
    month, old = checked_month(month), draft.replaced()
    winner = draft.character(random_choice) if random_choice else 0
    if month >= month_of(draft.today):
        raise Refusal(
            f"{month} is not over until {last_day(month)} has passed. "
            f"`month show {month}` gives a preview."
        )
    if old and isinstance(old.event, plot.MonthClosed):
        if month_of(old.on) != month:
            raise Refusal(f"Entry {old.original} closes {month_of(old.on)}, not {month}.")
        winner = winner or old.event.random_choice
    elif month <= draft.closed_through and month not in draft.reopened:
        raise Refusal(
            f"{month} is already closed. See `month show {month}`; "
            "a late entry or a correction restates it by itself."
        )
    draft.add(plot.MonthClosed(winner), on=last_day(month))
