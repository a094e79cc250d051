"""What stops an import, gathered so that the GM hears of all of it at once."""

from collections import defaultdict

from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.importers.records import Response
from plotledger.ledger.refusals import SeveralProblems
from plotledger.ledger.text.words import cited


def refuse_with(problems: list[NotAllowed]) -> None:
    if problems:
        raise SeveralProblems(problems) if problems[1:] else problems[0]


class Problems:
    """Rows of one sheet that have the same problem are named together."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], NotAllowed] = {}
        self._rows = defaultdict[tuple[str, str], list[int]](list)

    def add(self, refusal: NotAllowed, *responses: Response) -> None:
        key = responses[0].sheet if responses else "", str(refusal)
        self._found.setdefault(key, refusal)
        self._rows[key] += (each.row for each in responses)

    def check(self) -> None:
        in_order = sorted(self._found.items(), key=lambda each: (each[0][0], self._rows[each[0]]))
        found = [
            refusal.at(key[0] and f"{key[0]}, {cited(self._rows[key], 'row', 'rows')}")
            for key, refusal in in_order
        ]
        refuse_with(found)
