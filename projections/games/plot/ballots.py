"""The month's ballots and quotables."""

from plotledger.data.entries import Entry
from plotledger.data.events import SessionHeld
from plotledger.data.games.plot import Quoted, Rated
from plotledger.projections.folds import Fold
from plotledger.projections.games.plot.state import PlotCampaign, Rating


def _session_held(campaign: PlotCampaign, event: SessionHeld, _: Entry) -> None:
    seats = campaign.sessions[event.session].peers
    campaign.ratings[event.session] = {character: Rating(seats) for character in event.characters}


def _rated(campaign: PlotCampaign, event: Rated, entry: Entry) -> None:
    rating = campaign.ratings[event.session][event.character]
    rating.entries.append(entry.original)
    if event.producer:
        rating.producer_entry = entry.original
    rating.peer_count += event.peers
    if entry.ballots:
        rating.producer = entry.ballots.producer or rating.producer
        rating.peers += entry.ballots.peers


def _quoted(campaign: PlotCampaign, event: Quoted, entry: Entry) -> None:
    campaign.quotables.append((entry.original, event.character, event.award))


FOLDS: list[Fold[PlotCampaign]] = [
    Fold(SessionHeld, _session_held),
    Fold(Rated, _rated),
    Fold(Quoted, _quoted),
]
