"""Counting a die once, however many messages show it."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from plotledger.ledger.importers.foundry.cards import Card
from plotledger.ledger.importers.roll_file import RollFile

TABLE_DRAW = "draws from random tables"
REPEATED = "cards that repeat a die"
# The player decides on Karma between a roll's own message and its card.
KARMA_WAIT = timedelta(minutes=10)
# The dice of one target's checks finish tumbling before the next target's card is written.
TARGET_WAIT = timedelta(seconds=30)
# Nobody gets through an attack's dialog again in this time.
AT_ONCE = timedelta(seconds=3)
MOST_ROLLS_FOR_A_CARD = 4
SEVERAL_TARGETS = re.compile(r"[0-9] targets")


class Post(Struct, gc=False):
    """A message with percentile dice in it."""

    where: str
    # The text log has no ids and no accounts, so there these two are empty.
    id: str
    account: str
    name: str
    time: datetime
    # The dice of its real rolls, which are counted already.
    rolled: list[object]
    card: Card | None


class Attack(Struct, gc=False):
    """The cards that one throw has had so far."""

    latest: Card
    time: datetime
    texts: set[str]

    def goes_on_with(self, card: Card, time: datetime) -> bool:
        if (card.main, card.attack) != (self.latest.main, self.latest.attack):
            return False
        same_action = card.text.partition("\n")[0] == self.latest.text.partition("\n")[0]
        new_target = card.text not in self.texts or bool(SEVERAL_TARGETS.search(card.text))
        wait = TARGET_WAIT if same_action and new_target else AT_ONCE
        return card.may_have_targets and time - self.time <= wait


def _new_dice(card: Card, known: Counter[object], is_repeat: bool) -> Iterator[tuple[int, int]]:
    """The position and face of each of a card's dice that no die in `known` accounts for."""
    dice = [
        *((face, is_repeat) for face in card.main),
        *((face, is_repeat or card.attack > 1) for face in card.feats),
        *((face, False) for face in card.checks),
    ]
    for position, (face, repeated) in enumerate(dice):
        naturals = range(min(face, 100), 0, -1) if card.is_total and position == 0 else [face]
        if twin := next((each for each in naturals if known[each]), None):
            known[twin] -= 1
        elif not repeated:
            yield position, face


def add_cards(posts: list[Post], format: str, found: RollFile) -> None:
    """Add the dice of cards, but for those that a real roll or an earlier card has."""
    if not any(post.card for post in posts):
        return
    waiting = defaultdict[str, deque[tuple[datetime, object]]](
        lambda: deque(maxlen=MOST_ROLLS_FOR_A_CARD)
    )
    attacks: dict[tuple[str, str], Attack] = {}
    for post in sorted(posts, key=lambda post: (post.time, bool(post.card), post.id)):
        rolls = waiting[post.account or post.name]
        if not (card := post.card):
            rolls.extend((post.time, face) for face in post.rolled)
            continue
        attack = attacks.get((post.account, post.name))
        is_repeat = bool(attack and attack.goes_on_with(card, post.time))
        texts = attack.texts if attack and is_repeat else set()
        texts.add(card.text)
        attacks[post.account, post.name] = Attack(card, post.time, texts)
        known = Counter(face for time, face in rolls if post.time - time <= KARMA_WAIT)
        known.update(post.rolled)
        dice = list(_new_dice(card, known, is_repeat))
        # A card with a die of its own shows that the rolls before it are getting no card.
        unused = [] if dice else [(time, face) for time, face in rolls if known[face]]
        rolls.clear()
        rolls.extend(unused)
        with found.record(post.where):
            found.skipped[REPEATED] += not (dice or post.rolled)
            if card.doubt and dice and dice[0][0] == 0:
                raise ValueError(card.doubt)
            for position, face in dice:
                id = post.id and f"{post.id}/card{position}"
                found.add(format, id, post.account, [post.name], post.time, [face])
    found.rolls.sort(key=lambda roll: roll.time)
