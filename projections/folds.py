"""How a fold is filed under its event, in a way that mypy can check."""

from collections.abc import Callable
from typing import Any

from plotledger.data.entries import Entry
from plotledger.data.events import Event
from plotledger.projections.campaign import Campaign


class Fold[State: Campaign]:
    """What an event, and every event derived from it, does to a state."""

    def __init__[E: Event](self, event: type[E], apply: Callable[[State, E, Entry], None]) -> None:
        self.event: type[Event] = event
        self.apply: Callable[[State, Any, Entry], None] = apply
