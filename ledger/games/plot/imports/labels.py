"""Finding the character in the words of a form's question, such as "Rate Nova (Ana)"."""

import re
from collections.abc import Mapping
from copy import copy

from plotledger.data.events import CharacterId
from plotledger.ledger.errors import BadFile, NotAllowed
from plotledger.ledger.importers.records import Answer, Response, is_filled
from plotledger.ledger.read.lookup import find_by_name
from plotledger.ledger.read.players import Players
from plotledger.ledger.refusals import AmbiguousName
from plotledger.ledger.text.names import folded
from plotledger.ledger.write.draft import Draft


def _spaced(text: str) -> str:
    """With a space on both sides of each word, so that a name is found only as whole words."""
    return " ".join(["", *re.findall(r"[^\W_]+", folded(text)), ""])


def _named_in(text: str, names: Mapping[str, list[CharacterId]]) -> set[CharacterId]:
    """The characters named in a text. The longest name wins, so Nova Prime is not also Nova."""
    found = [name for name in names if name.strip() and name in text]
    longest = (
        name for name in found if not any(name != other and name in other for other in found)
    )
    return {who for name in longest for who in names[name]}


class Labels:
    def __init__(self, draft: Draft) -> None:
        self._characters = draft.references.characters
        self._player_names = draft.references.player_names
        self._found: dict[str, CharacterId | NotAllowed] = {}
        cast = self._characters.items()
        self._names = {_spaced(name): [who] for who, each in cast for name in each.former_names}
        self._names |= {_spaced(each.name): [who] for who, each in cast}
        self._players: dict[str, list[CharacterId]] = {}
        for name, player in Players(draft.references).by_name.items():
            for who, each in cast:
                if each.player_id == player and not each.retired:
                    self._players.setdefault(_spaced(name), []).append(who)

    def _find(self, label: str) -> CharacterId | NotAllowed:
        try:
            return find_by_name(label, self._characters)
        except NotAllowed as refusal:
            unknown = refusal
        texts = _spaced(re.sub(r"\([^()]*\)", " ", label)), _spaced(label)
        for names in self._names, self._players:
            for found in filter(None, (_named_in(text, names) for text in texts)):
                # In "Steve - Paul", Paul may be Steve's player as well as a character.
                ids = {self._characters[who].player_id for who in found}
                players = {folded(name) for each in ids for name in self._player_names.ever(each)}
                meant = [who for who in found if folded(self._characters[who].name) not in players]
                if len(meant := meant or [*found]) == 1:
                    return meant[0]
                return AmbiguousName(label, sorted(self._characters[who].name for who in meant))
        return unknown

    def answers(self, response: Response) -> tuple[dict[CharacterId, Answer], list[NotAllowed]]:
        """A response's scores by character, and what is wrong with its labels."""
        answers, wrong = dict[CharacterId, Answer](), list[NotAllowed]()
        for label, answer in response.ballots.items():
            if label not in self._found:
                self._found[label] = self._find(label)
            if isinstance(who := self._found[label], NotAllowed):
                # A form may keep a blank row for someone who is not in the ledger.
                wrong += [copy(who)] * is_filled(answer)
            elif earlier := answers.get(who):
                pairs = list(zip(earlier, answer, strict=True))
                if any(None not in pair for pair in pairs):
                    name = self._characters[who].name
                    wrong.append(BadFile(f"Two columns seem to be for {name}. Check their titles."))
                answers[who] = tuple(new if old is None else old for old, new in pairs)
            else:
                answers[who] = answer
        return answers, wrong
