"""Handing out the links that let people in, and taking them back."""

import secrets
from collections.abc import Iterator
from hashlib import sha256

from plotledger.data.events import PlayerId
from plotledger.data.private import Role, Seat, Seats
from plotledger.ledger.api import Ledger
from plotledger.ledger.commands import add_session
from plotledger.ledger.read.players import Players
from plotledger.ledger.refusals import NoGuestSeat
from plotledger.ledger.table.refusals import LinkRevoked, NotAGuest, NotInvited
from plotledger.ledger.text.names import checked_name, folded, same
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft
from plotledger.projections.campaign import PlayerNames

GM = Seat("gm", "the GM")
# The author of what the GM writes on the site. The server's login may be somebody else's.
GM_SIGNATURE = "GM"
# 192 bits.
TOKEN_BYTES = 24


def digest_of(token: str) -> str:
    """A token is random and long, so a plain hash of it cannot be guessed from."""
    return sha256(token.encode(errors="replace")).hexdigest()


def seat_of(player: PlayerId, names: PlayerNames) -> Seat:
    name = names.now(player)
    return Seat("player", name, player_id="" if player == name else player)


def named_now(seat: Seat, names: PlayerNames) -> Seat:
    """A stored seat has the name that its player had when she was invited."""
    return seat_of(seat.identity, names) if seat.role == "player" else seat


def _revoke(seats: Seats, old: Seat) -> None:
    for digest, seat in list(seats.links.items()):
        if seat.role == old.role and folded(seat.identity) == folded(old.identity):
            del seats.links[digest]
            seats.revoked.append(digest)


class Invitation(Report):
    """A link that was made, or with no `url` one that was revoked."""

    seat: Seat
    # The link, and its part after the site's address.
    url: str | None = None
    path: str | None = None

    def blocks(self) -> Iterator[Block]:
        seat = self.seat
        who = f"{seat.name}, a guest of session {seat.session}," if seat.session else seat.name
        if self.url:
            yield f"This link lets {who} in, on any device. An earlier one no longer does."
            yield "Whoever has it has the seat, so send it to nobody else."
        else:
            yield f"The link that let {who} in no longer works, on any device."


class Invite(Command, frozen=True, tag="table.invite"):
    """Give a seat a link in place of any that it had. `invite` makes the link's token."""

    role: Role
    # The player's or the guest's name.
    name: str
    digest: str
    # The session that a guest is invited to. None is the latest.
    session: int | None = None
    # The session is given a place for the guest if it has none left.
    add_place: bool = False

    def _guest(self, draft: Draft) -> Seat:
        name, known = checked_name(self.name, "guest's name"), draft.references
        cast = known.characters.values()
        if same(name, [each for one in cast for each in (one.name, one.player)]):
            raise NotAGuest(name)
        number = known.sessions.chosen(self.session)
        others = [
            each
            for each in draft.private.seats.links.values()
            if each.session == number and folded(each.name) != folded(name)
        ]
        if len(others) >= (held := known.sessions[number]).guests:
            if not self.add_place:
                raise NoGuestSeat(number, held.entry)
            more = add_session(guests=len(others) + 1)
            draft.run(more.using(replaces=held.entry, reason="A guest joined"))
        return Seat("guest", name, number)

    def _seat(self, draft: Draft) -> Seat:
        if self.role != "player":
            return GM if self.role == "gm" else self._guest(draft)
        players = Players(draft.references)
        return seat_of(players.find(self.name), players.names)

    def stage(self, draft: Draft) -> list[Report]:
        seats = draft.private.seats
        if self.digest in seats.revoked:
            raise LinkRevoked()
        if self.digest not in seats.links:
            seat = self._seat(draft)
            _revoke(seats, seat)
            seats.links[self.digest] = seat
        return [Invitation(named_now(seats.links[self.digest], draft.references.player_names))]


class Revoke(Command, frozen=True, tag="table.revoke"):
    """End a seat's link, and with it every device that has joined by it."""

    role: Role
    name: str = GM.name
    # The start of the digest of the link that is meant, so that no later one is ended instead.
    link: str = ""

    def stage(self, draft: Draft) -> list[Report]:
        seats, players = draft.private.seats, Players(draft.references)
        links = [
            named_now(each, players.names)
            for digest, each in seats.links.items()
            if each.role == self.role and digest.startswith(self.link)
        ]
        held = {each.name: each for each in links}
        wanted = GM.name if self.role == "gm" else self.name
        if self.role == "player" and (known := same(wanted, players.by_name)):
            wanted = players.names.now(players.by_name[known])
        if not (name := same(wanted, held)):
            raise NotInvited(wanted)
        _revoke(seats, held[name])
        return [Invitation(held[name])]


def _written(ledger: Ledger, command: Command) -> Invitation:
    [said] = ledger.write(command, author=GM_SIGNATURE).findings
    assert isinstance(said, Invitation)
    return said


def invite(
    ledger: Ledger,
    address: str,
    role: Role,
    name: str = GM.name,
    *,
    session: int | None = None,
    add_place: bool = False,
    token: str = "",
) -> Invitation:
    """Make a seat's link to the site at `address`. Giving the same `token` again changes nothing.

    The token lies in the link's fragment, which no browser or chat program sends to a server.
    """
    token = token or secrets.token_urlsafe(TOKEN_BYTES)
    seat = _written(ledger, Invite(role, name, digest_of(token), session, add_place)).seat
    path = f"/join#{token}"
    return Invitation(seat, address + path, path)


def revoke(ledger: Ledger, role: Role, name: str = GM.name, *, link: str = "") -> Invitation:
    """End a seat's link."""
    return _written(ledger, Revoke(role, name, link))
