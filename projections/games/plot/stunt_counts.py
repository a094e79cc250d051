"""Attempts and successes at each stunt."""

from plotledger.data.entries import Entry
from plotledger.data.games.plot import CharacterAdded, StoryChanged, Stunt, StuntAttempted
from plotledger.projections.folds import Fold
from plotledger.projections.games.plot.state import PlotCampaign


def _added(campaign: PlotCampaign, event: CharacterAdded, entry: Entry) -> None:
    campaign.stunts[entry.original] = dict(event.stunts)


def _attempted(campaign: PlotCampaign, event: StuntAttempted, _: Entry) -> None:
    stunts = campaign.stunts[event.character]
    before = stunts.get(event.name) or Stunt(event.power, event.rank, 0, 0)
    attempts, successes = before.attempts + 1, before.successes + event.success
    stunts[event.name] = Stunt(event.power, event.rank, attempts, successes, event.mastered)


def _story_changed(campaign: PlotCampaign, event: StoryChanged, _: Entry) -> None:
    # A mastered stunt that the story takes away can be learned again.
    if event.lost and event.what in ("trait", "power"):
        campaign.stunts[event.character].pop(event.name, None)


FOLDS: list[Fold[PlotCampaign]] = [
    Fold(CharacterAdded, _added),
    Fold(StuntAttempted, _attempted),
    Fold(StoryChanged, _story_changed),
]
