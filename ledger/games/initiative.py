"""Initiative, for the games that add a die to a figure from the sheet."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from plotledger.data.events import CharacterId, InitiativeRolled
from plotledger.ledger.command import command
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.projections.campaign import Campaign


@command
def roll_initiative(
    draft: Draft, session: int | None = None, dice: Mapping[str, int] | None = None
) -> None:
    """Roll for a session's characters, except those whose die is given."""
    old, faces = draft.replaced(), {}
    if old and isinstance(old.event, InitiativeRolled):
        faces = dict(zip(old.event.characters, old.event.dice, strict=True))
        session = session or old.event.session
    number = draft.sessions.chosen(session)
    held = draft.sessions[number]
    for name, face in (dice or {}).items():
        if draft.character(name) not in held.players or face < 1:
            raise Refusal(f"{name}={face} is not a die of someone in session {number}. Check it.")
        faces[draft.character(name)] = face
    event = InitiativeRolled(
        number, tuple(held.players), tuple(faces.get(each, 0) for each in held.players)
    )
    draft.add(event, on=None if old else draft.command.on or held.on)


def decide_initiative(
    campaign: Campaign,
    event: InitiativeRolled,
    moment: Moment,
    total: Callable[[CharacterId, int], int],
) -> InitiativeRolled:
    sides, dice = campaign.rules["initiative.die"], list[int]()
    for character, face in zip(event.characters, event.dice, strict=True):
        played = moment.active(campaign, character).last_session
        if not played or played[1] != event.session:
            raise Refusal(
                f"{campaign.name_of(character)} is not in session {event.session} at this point. "
                "Roll initiative before recording the next session."
            )
        dice += moment.throw((face,) if face else (), not face, 1, sides)
    return replace(event, dice=tuple(dice), totals=tuple(map(total, event.characters, dice)))
