"""What the page shows: the players' reports, for the end of every month."""

from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import Struct

from plotledger.ledger import PlayerView
from plotledger.ledger.reports import Block, Report, safe
from plotledger.web.charts import Drawing


class Span(Struct):
    """A block, and the months in which the page shows it."""

    first: int
    last: int
    block: Block


def _spans(by_month: Iterable[Report | None]) -> list[Span]:
    """Each block once for as long as it stays the same, which keeps a long campaign small."""
    months = [list(filter(None, report.blocks())) if report else [] for report in by_month]
    spans: list[Span] = []
    for blocks in zip_longest(*months):
        for month, block in enumerate(blocks):
            if month and block and block == blocks[month - 1]:
                spans[-1].last = month
            elif block:
                spans.append(Span(month, month, block))
    return spans


def _sections(view: PlayerView) -> dict[str, list[Span]]:
    by_month = [end.sections() for end in view.month_ends.values()]
    return {title: _spans(month[title] for month in by_month) for title in by_month[0]}


def _characters(view: PlayerView) -> list[dict[str, object]]:
    index = {month: number for number, month in enumerate(view.month_ends)}
    found: dict[int, dict[str, object]] = {
        who: {
            "name": statement.standing.name,
            "statement": statement.table(),
            "months": [index.get(str(row.on)[:7], 0) for row in statement.rows],
        }
        for who, statement in view.statements().items()
    }
    sheets = [end.sheets() for end in view.month_ends.values()]
    return [
        each | {"sheet": _spans(month.get(who) for month in sheets)} for who, each in found.items()
    ]


def render(view: PlayerView) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "text": safe,
        "drawn": Drawing,
    }
    return environment.get_template("page.html").render(
        zip=zip,
        characters=_characters(view),
        campaign=view.name,
        game=view.game_title,
        months=[(month, f"{end.as_of:%B %Y}") for month, end in view.month_ends.items()],
        sections=_sections(view),
        charts=view.charts(),
        entries=view.last,
        seal=view.seal,
    )
