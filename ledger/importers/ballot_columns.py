"""Which columns of a sheet of ballots hold the scores, and which the raters' names."""

import re
from collections import Counter, defaultdict

from msgspec import Struct
from msgspec.structs import replace

from plotledger.data.games.plot import CATEGORIES
from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers.records import NO_NAMES, PRODUCER_NAMES
from plotledger.ledger.importers.tables import REMARK, Cells, Sheet, plain_title
from plotledger.ledger.text.names import folded
from plotledger.ledger.text.spreadsheet_cells import cell_text

# Microsoft Forms has a Name column of its own, and so numbers a question of that title.
RATER = (
    ("rater", "your name", "voter", "respondent", "rated by", "who are you"),
    ("name1", "name2"),
    ("name", "nickname", "player", "from"),
)
ACCOUNT = (("email", "email address", "e mail", "username"),)
# A question in other words that asks who is answering, and not who was best.
ASKS_WHO = re.compile(
    r".\b(?:nick)?name\b|\b(?:are you|you are|i am|your (?:own )?character|you play|voting|role)\b"
)
ASKS_IF_PRODUCER = re.compile(r"(?:(?:are you|i am|im) )?(?:the )?(?:producer|gm)")
CHARACTER = re.compile(
    r"(?:character(?: name)?|rated|for|which character(?: are you rating)?|who are you rating)"
    r" ?[0-9]*"
)
SESSION = re.compile(
    r"(?:session|episode)(?: number| no)?|(?:which|what) (?:session|episode)(?: (?:is|are|was) .*)?"
)
SESSION_DATE = re.compile(
    r"(?:session|game) date|date (?:played|of (?:the )?(?:session|game|play))"
)
TIME = (("timestamp",), ("completion time",), ("start time",), ("date",))
# Forms may label a score, as in "5 - Superb", "Superb (5)" or "5 out of 5".
SCORE = re.compile(
    r"(?:'|[^0-9]*\(|[^\W\d_][^0-9]* [-–] |[^\W\d_][^0-9]*: )?([0-9]{1,3})(?:[.,]0{1,2})?"
    r"(?: ?/ ?5| out of 5|\)|[-–\u2014\s:=.)(]*(?:[^\W\d_]|[★⭐])[^0-9]*)?"
)
# The other columns that the two programs add.
BOOKKEEPING = ("", "id", "last modified time", "language", "score", "total score", "total points")
KNOWN = {*BOOKKEEPING}.union(*RATER, *ACCOUNT, *TIME)
CATEGORY = re.compile(
    r"\b(?:(producer)|(people)|(network))(?:'?s)?'?(?P<choice>[ -]choice[0-9]*)?\b"
)
EXPECTED = (
    "Ballots need the three categories, either with a Character column or with the character in "
    "each title, like People's Choice [Nova]."
)


class ScoreColumn(Struct, frozen=True):
    index: int
    category: int
    # What its title says besides the category, which is where a form names the character.
    label: str
    # The column that names the character instead.
    character: int | None = None


def _in_title(index: int, title: str) -> tuple[ScoreColumn, bool] | None:
    """The column, and whether its title can be meant only for scores."""
    title = re.sub(r"\[[0-9] ?(?:-|–|to) ?[0-9]\]", "", folded(title[:1000])).strip()
    found = max(
        CATEGORY.finditer(title.replace("_", " ")),
        key=lambda each: bool(each["choice"]),
        default=None,
    )
    question, bracket, row = title.partition("[")
    if not found or title.endswith(("[score]", "[feedback]")):
        return None
    if bracket:
        label = row.removesuffix("]") if found.start() < len(question) else question
    elif REMARK.search(plain_title(title)):
        return None
    else:
        label = f"{title[: found.start()]} {title[found.end() :]}"
    category = next(each for each in range(len(CATEGORIES)) if found[each + 1])
    return ScoreColumn(index, category, label.strip(" -–:.")), bool(bracket or found["choice"])


def _titled(header: list[str]) -> list[ScoreColumn]:
    """The columns of scores. A bare word such as "people" counts only if its label recurs."""
    found = list(filter(None, map(_in_title, range(len(header)), header, strict=True)))
    alike = Counter(column.label for column, _ in found)
    return [column for column, certain in found if certain or alike[column.label] > 1]


def _likert_rows(header: list[str]) -> list[ScoreColumn]:
    """Microsoft Forms may drop a grid's question and number its rows: Nova, Nova2, Nova3."""
    if "completion time" not in map(plain_title, header):
        return []
    groups = defaultdict[str, list[int]](list)
    for index, title in enumerate(header):
        if plain_title(title) not in KNOWN:
            again = title[-1].isdecimal() and title[:-1].strip() in groups
            groups[title[:-1].strip() if again else title].append(index)
    return [
        ScoreColumn(index, category, folded(title))
        for title, indexes in groups.items()
        if len(indexes) == len(CATEGORIES)
        for category, index in enumerate(indexes)
    ]


def is_header(row: list[str]) -> bool:
    columns = _titled(row) or _likert_rows(row)
    return len({each.category for each in columns}) > 1 and len(list(filter(None, row))) > 2


def _check_every_category(sheet: Sheet, columns: list[ScoreColumn]) -> None:
    counts = Counter(each.category for each in columns)
    category = min(range(len(CATEGORIES)), key=counts.__getitem__)
    if counts[category] < max(counts.values()):
        having = {each.label for each in columns if each.category == category}
        label = next((each.label for each in columns if each.label not in having), "")
        title = f"{CATEGORIES[category]} [{label}]" if label else CATEGORIES[category]
        raise BadFile(f"{sheet.name} has no column for {title}. Add it.")


def _is_free_text(sheet: Sheet, column: ScoreColumn, columns: list[ScoreColumn]) -> bool:
    """A question such as "People's Choice: the best moment?" has no score in it, and no fellows."""
    alone = sum(each.label == column.label for each in columns) == 1
    if not alone or "[" in sheet.header[column.index] or len(columns) % len(CATEGORIES) == 0:
        return False
    return not any(SCORE.fullmatch(row.cell(column.index)[:200]) for row in sheet.rows.values())


def column_for(sheet: Sheet, title: re.Pattern[str]) -> int | None:
    return sheet.column([each for each in map(plain_title, sheet.header) if title.fullmatch(each)])


def score_columns(sheet: Sheet) -> list[ScoreColumn]:
    columns, header = _titled(sheet.header) or _likert_rows(sheet.header), sheet.header
    columns = [each for each in columns if not _is_free_text(sheet, each, columns)] or columns
    named = [index for index, title in enumerate(header) if CHARACTER.fullmatch(plain_title(title))]
    is_grid = any("[" in header[each.index] for each in columns)
    if not is_grid and len(columns) == len(CATEGORIES) * len(named):
        # A form may ask for a character and three scores several times over.
        columns = [
            replace(each, character=named[position // len(CATEGORIES)])
            for position, each in enumerate(columns)
        ]
    seen = set()
    for each in columns:
        if (slot := (each.character, each.label, each.category)) in seen and each.label:
            raise BadFile(
                f"{sheet.name} has the column {header[each.index]!r} twice. Take one out."
            )
        seen.add(slot)
    _check_every_category(sheet, columns)
    if any(each.character is None and not plain_title(each.label) for each in columns):
        raise BadFile(f"{sheet.name} does not say which character its scores are for. {EXPECTED}")
    return columns


class RaterColumns:
    """Finds who gave a row: by a column of names, or one that marks the Producer, if any."""

    def __init__(self, sheet: Sheet, scores: list[ScoreColumn]) -> None:
        used = {index for each in scores for index in (each.index, each.character)}
        used |= {column_for(sheet, SESSION), column_for(sheet, SESSION_DATE)}
        values = {
            index: {folded(row.cell(index)) for row in sheet.rows.values()} - {*NO_NAMES}
            for index in range(len(sheet.header))
            if index not in used
        }
        # An anonymous form still has its Name and Email columns, with nothing in them.
        titles = [
            plain_title(title) if values.get(index) else ""
            for index, title in enumerate(sheet.header)
        ]
        ticks = [index for index in values if values[index] and values[index] <= {"yes", "no"}]
        self._tick = next(
            (each for each in ticks if ASKS_IF_PRODUCER.fullmatch(titles[each])), None
        )
        others = [
            index
            for index, title in enumerate(titles)
            if not (title in KNOWN or index in ticks or REMARK.search(title))
        ]
        # Beside a Character column, another name could be that of the rated character's player.
        is_grid = scores[0].character is None
        asked = [
            [titles[index]]
            for index in others
            if ASKS_WHO.search(titles[index])
            and (is_grid or not values[index].isdisjoint(PRODUCER_NAMES))
        ]
        self._name = Sheet(sheet.name, titles, {}).column(*RATER, *asked, *ACCOUNT)
        if not is_grid and others and self._name is None and self._tick is None:
            raise BadFile(
                f"{sheet.name} has no Rater column. If {sheet.header[others[0]]!r} names the "
                "raters, call it Rater. If the sheet is anonymous, take that column out."
            )

    def rater(self, row: Cells) -> str:
        if folded(row.cell(self._tick)) == "yes":
            return PRODUCER_NAMES[0]
        name = cell_text(row.cell(self._name))
        return "" if folded(name) in NO_NAMES else name
