"""Who may vote in a session, and which of them a name means."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from string import capwords

from plotledger.data.events import CharacterId, PlayerId
from plotledger.data.private import Voter
from plotledger.ledger.importers.records import PRODUCER_NAMES
from plotledger.ledger.read.players import Players
from plotledger.ledger.text.names import folded, nearest, same, starting_with
from plotledger.projections.campaign import Session

# The GM, as a voter. No character has this id.
PRODUCER = 0
PRODUCER_NAME = "Producer"
# What a nickname is mapped to if it is a guest's own name.
GUEST = "guest"
# How the label of an answer with no name begins.
ANONYMOUS = "anonymous: "


def is_anonymous(voter: Voter) -> bool:
    return isinstance(voter, str) and voter.startswith(ANONYMOUS)


def is_guest(voter: Voter) -> bool:
    return isinstance(voter, str) and not is_anonymous(voter)


def is_guest_label(name: str) -> bool:
    """Whether it is a name such as Guest 2, which the blank ballot sheet uses."""
    return bool(re.fullmatch(r"(?:a )?guest ?[0-9]*", folded(name)))


class Voters:
    """A session's voters. A player votes under the id of their first character in it.

    `guests` gives the guests who have voted. Their names stay theirs for this session, even if a
    player or a character is given the same name later.
    """

    def __init__(
        self, session: Session, players: Players, guests: Callable[[], set[Voter]]
    ) -> None:
        self._guests = guests
        self._session, self._characters, self._everyone = session, players.characters, players
        self.by_id: dict[PlayerId, CharacterId] = {}
        # The voter who plays each character, and so does not rate it.
        self.owner = {
            who: self.by_id.setdefault(self._player(who), who) for who in sorted(session.players)
        }

    @cached_property
    def players(self) -> dict[str, CharacterId]:
        """Each player's voter, by today's name, or by an older one if a guest has that."""
        names, guests = self._everyone.names, self._guests()
        found = {names.now(player): voter for player, voter in self.by_id.items()}
        for name in [each for each in found if folded(each) in guests]:
            earlier = *reversed(names.ever(self._player(found[name]))), *self._known_as(found[name])
            free = (each for each in earlier if not (folded(each) in guests or same(each, found)))
            found[next(free, name)] = found.pop(name)
        return found

    @cached_property
    def _names(self) -> dict[str, CharacterId]:
        """Every folded name that means a player. Of two meanings, the later one here wins."""
        names = {
            **{
                folded(name): voter
                for player, voter in self.by_id.items()
                for name in self._everyone.names.ever(player)[:-1]
                if self._everyone.meant_on(name, self._session.on) == player
            },
            **{folded(name): self.owner[who] for who in self.owner for name in self._known_as(who)},
            **{folded(player): voter for player, voter in self.players.items()},
        }
        guests = self._guests()
        return {name: voter for name, voter in names.items() if name not in guests}

    def _player(self, who: CharacterId) -> PlayerId:
        """A character's player as the session began, so that a handover moves no ballot."""
        held, character = self._session, self._characters.get(who)
        if not (character and character.player_on(held.on)):
            return f"character {who}"
        return character.player_at(held.on, held.entry)

    def _known_as(self, who: CharacterId) -> list[str]:
        return [name for *_, name in self._characters[who].names] if who in self._characters else []

    def current(self, stored: Voter) -> Voter:
        """The voter whom a stored one stands for, now that the session's cast may have changed."""
        return stored if isinstance(stored, str) else self.by_id.get(self._player(stored), stored)

    def name(self, voter: Voter) -> str:
        if isinstance(voter, str):
            return "an anonymous rater" if is_anonymous(voter) else capwords(voter)
        if voter == PRODUCER:
            return PRODUCER_NAME
        names = (name for name, each in self.players.items() if each == voter)
        return next(names, None) or self._everyone.names.now(self._player(voter))

    def named(self, name: str, nicknames: Mapping[str, str]) -> Voter | None:
        """The voter who is certain to be meant, if there is one."""
        key, has_guests = folded(name), self._session.guests > 0
        if key in PRODUCER_NAMES:
            return PRODUCER
        if key in self._names:
            return self._names[key]
        meant = nicknames.get(key)
        if meant == GUEST or is_guest_label(name):
            return key if has_guests else None
        if meant and meant in self._everyone.joined:
            return self.by_id.get(meant)
        if meant is not None:
            return self.named(meant, {}) if meant else None
        # A form's list may give both names: Nova (Ana).
        parts = [each.strip() for each in re.split(r"[()/]| [-–] ", key) if each.strip()]
        if parts[1:] and len(both := {self.named(each, {}) for each in parts}) == 1:
            return next((each for each in both if isinstance(each, int)), None)
        # A guest's name may begin like a player's, so with a guest seat nothing is completed.
        begun = [*starting_with(key, self._names), *filter(self._is_player, key.split()[:1])]
        found = {self._names[each] for each in begun}
        is_sure = len(found) == 1 and not has_guests and not self._is_in_campaign(key)
        return found.pop() if is_sure else None

    def _is_in_campaign(self, key: str) -> bool:
        everyone = self._characters.values()
        return any(key in (folded(each.name), folded(each.player)) for each in everyone)

    def _is_player(self, key: str) -> bool:
        return key in map(folded, self.players)

    def near(self, name: str) -> str | None:
        """The voter whom an unknown name may be a slip or a nickname for."""
        names = self._names | dict.fromkeys(PRODUCER_NAMES[:2], PRODUCER)
        key = folded(name)
        words = re.findall(r"\w+", key)
        alike = (
            each for each in names if each in words or each.startswith(key) or key.startswith(each)
        )
        found = next(alike, None) or nearest(key, names)
        return None if found is None else self.name(names[found])
