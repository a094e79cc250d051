"""Which columns of a table hold d100s, going by their titles."""

import re
from functools import lru_cache

from msgspec import Struct

from plotledger.ledger.importers.tables import Sheet, plain_title

# A column that says it is the natural wins over one that may be a total.
NATURAL = ("natural", "natural roll", "roll natural", "nat", "face", "d100", "d100 roll")
VALUE = ("roll", "value", "roll value", "result")
# These can mean something else beside a column above, so they win only over a lone Result.
VAGUE = ("rolls", "naturals", "faces", "d100s", "d100 rolls", "1d100", "percentile")
VAGUE_ROLL = ("percentile roll", "dice roll", "die roll", "d100 result")
VAGUE_IF_NUMBERED = ("die", "dice", "r")
DIE = ("die", "dice", "sides", "die type", "formula")
MODIFIER = ("modifier", "mod", "bonus")
ORDINALS = {
    word: number
    for words in (
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "one two three four five six seven eight nine ten",
        "a b c",
        "i ii iii iv",
    )
    for number, word in enumerate(words.split(), 1)
}
OTHER_DICE = re.compile(r"(?<![a-z])d(?!100\b)[0-9]|damage|dmg", re.I)
ROLL_WORD = re.compile(
    r"\b(?:(?:re)?roll(?:s|ed)?|1?d ?100s?|percentiles?|nat|naturals?|die|dice|r|throw|attempt|try"
    r"|tens|units)\b"
)
NO_DIE_WORD = re.compile(
    r"\b(?:total|result|final|modified|adjusted|sum|average|mean|best|target|needed|mod|modifier"
    r"|bonus|number|no|id|count|type|date|time)\b"
)


class Title(Struct, frozen=True):
    """A title such as "Second roll", as its words ("roll") and its number (2), which may be 0."""

    words: str
    number: int


class RollColumn(Struct, frozen=True):
    """A column of d100s, with the columns that say what was rolled for it."""

    index: int
    may_be_total: bool
    die: int | None
    modifier: int | None


@lru_cache(maxsize=1024)
def _title(text: str) -> Title:
    if OTHER_DICE.search(text):
        return Title("other", 0)
    spaced = re.sub(
        r"(?<=[a-ce-z])(?=[0-9])", " ", plain_title(re.sub("[dD]%", "percentile", text))
    )
    words, number = [], 0
    for word in spaced.split():
        if digits := re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)?", word):
            number = int(digits[1])
        elif word in ORDINALS:
            number = ORDINALS[word]
        else:
            words.append(word)
    if number:
        words = [word for word in words if word not in ("number", "no", "nr")]
    return Title(" ".join(words), number)


def _is_vague(title: Title) -> bool:
    return title.words in VAGUE + VAGUE_ROLL + (VAGUE_IF_NUMBERED if title.number else ())


def is_roll_title(text: str) -> bool:
    title = _title(text)
    return title.words in NATURAL + VALUE or _is_vague(title)


def _chosen(sheet: Sheet, titles: list[Title]) -> list[int]:
    """The best column for each of a row's rolls. Columns with the same title are all read."""
    known = {index: each for index, each in enumerate(titles) if each.words in NATURAL + VALUE}
    # Beside a plain Roll, the likes of Nat 1 and Nat 100 mark a lucky or an unlucky one.
    if any(not each.number for each in known.values()) and not any(
        each.words in NATURAL and each.number == 2 for each in titles
    ):
        known = {
            index: each
            for index, each in known.items()
            if not (each.words in ("nat", "natural") and each.number)
        }
    vague = [index for index, each in enumerate(titles) if _is_vague(each)]
    if not known or (vague and set(known.values()) == {Title("result", 0)}):
        return [index for index in vague if titles[index].words == titles[vague[0]].words]
    rank = (NATURAL + VALUE).index
    best = min((each.words for each in known.values()), key=rank)
    by_number: dict[int, list[int]] = {}
    for index, each in known.items():
        # A second result belongs to a roll, unless results are all that the table has.
        if each.number <= 1 or each.words in (*NATURAL, "roll", best):
            by_number.setdefault(each.number or 1, []).append(index)
    if len(by_number) == 1:
        group = NATURAL if best in NATURAL else VALUE
        if len({each.words for each in known.values() if each.words in group}) > 1:
            # This refuses two titles for one roll, since nothing says which is the die.
            sheet.column(group)
    chosen = []
    for rivals in by_number.values():
        words = min((titles[index].words for index in rivals), key=rank)
        chosen += [index for index in rivals if titles[index].words == words]
    return sorted(chosen)


def _beside(
    sheet: Sheet, titles: list[Title], rolls: list[int], kind: tuple[str, ...]
) -> list[int | None]:
    """For each roll, the column of this kind that is its own, or that all the rolls share."""
    found = [at for at, each in enumerate(titles) if each.words in kind and at not in rolls]
    if len(found) == len(rolls) > 1:
        return [*found]
    shared = sheet.column(kind)
    numbered = {titles[at].number: at for at in found if titles[at].number}
    return [numbered.get(titles[at].number, shared) for at in rolls]


def roll_columns(sheet: Sheet) -> tuple[list[RollColumn], list[int]]:
    """The columns to read, and the others that would seem to hold rolls if they held numbers."""
    titles = list(map(_title, sheet.header))
    rolls = _chosen(sheet, titles)
    dice, modifiers = (_beside(sheet, titles, rolls, kind) for kind in (DIE, MODIFIER))
    columns = [
        RollColumn(index, titles[index].words not in NATURAL, die, modifier)
        for index, die, modifier in zip(rolls, dice, modifiers, strict=True)
    ]
    doubtful = [
        index
        for index, title in enumerate(titles)
        if index not in rolls + dice
        and title.words not in VALUE
        and (title.words or title.number or not sheet.header[index])
        and (not title.words or ROLL_WORD.search(title.words))
        and not NO_DIE_WORD.search(title.words)
    ]
    return columns, doubtful
