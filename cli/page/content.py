"""What the page shows: the command line's own reports, for the end of every month."""

from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec import Struct

from plotledger.cli.commands.reports import sheet_report, standings_report, statement_report
from plotledger.cli.games import Plotted, face_of
from plotledger.cli.output import Block, Report, Table, safe
from plotledger.cli.page.charts import line_chart
from plotledger.data.events import CharacterId
from plotledger.ledger import View
from plotledger.ledger.dates import first_day, month_of


class Span(Struct):
    """A block, and the months in which the page shows it."""

    first: int
    last: int
    block: Block


class Chart(Struct):
    title: str
    svg: Markup
    legend: list[str]
    table: Table
    caption: str


def _spans(views: list[View], report: Callable[[View], Report | None]) -> list[Span]:
    """Each block once for as long as it stays the same, which keeps a long campaign small."""
    months = [
        [block for block in found.blocks if block] if (found := report(view)) else []
        for view in views
    ]
    spans: list[Span] = []
    for blocks in zip_longest(*months):
        for month, block in enumerate(blocks):
            if month and block and block == blocks[month - 1]:
                spans[-1].last = month
            elif block:
                spans.append(Span(month, month, block))
    return spans


def _chart(name: str, views: list[View], plotted: Plotted) -> Chart | None:
    months = [month_of(view.as_of) for view in views]
    columns = [plotted.figures(view) for view in views]
    series = {key: [column.get(key) for column in columns] for key in columns[-1]}
    if not series:
        return None
    rows = [
        (month, *(column.get(key, "") for key in series))
        for month, column in zip(months, columns, strict=True)
    ]
    table = Table(["Month", *(f">{key}" for key in series)], rows)
    lines = {
        key: [None if value is None else float(value) for value in line]
        for key, line in series.items()
    }
    bands = plotted.bands(views[-1])
    caption = "; ".join(f"{label} {low:g} to {high:g}" for label, low, high in bands)
    svg = line_chart(name, months, lines, plotted.axis, bands)
    return Chart(plotted.title, svg, list(series), table, caption)


def _sheets(views: list[View], who: CharacterId) -> list[Span]:
    return _spans(
        views, lambda view: sheet_report(view, who) if who in view.campaign.characters else None
    )


def render(view: View) -> str:
    face, months = face_of(view.game.name), view.months()
    views = [view.through(month) for month in months]
    index = {month: number for number, month in enumerate(months)}
    worth = Plotted(
        f"{view.game.net_worth} over time",
        f"{view.game.net_worth} ({view.game.currency})",
        lambda at: {
            view.name_of(who): account.net_worth for who, account in at.campaign.accounts.items()
        },
    )
    charts = {
        title: _chart(f"window-{number}", views, each)
        for number, (title, each) in enumerate({"Standings": worth, **face.charts}.items())
    }
    sections = {
        title: _spans(views, report)
        for title, report in {"Standings": standings_report, **face.sections}.items()
    }
    found = view.statements()
    characters = [
        {
            "name": view.name_of(who),
            "sheet": _sheets(views, who),
            "statement": next(
                block
                for block in statement_report(view, who, found[who]).blocks
                if isinstance(block, Table)
            ),
            "months": [index.get(month_of(row.entry.on), 0) for row in found[who]],
        }
        for who in view.campaign.characters
    ]
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"kind": lambda block: type(block).__name__, "text": safe}
    return environment.get_template("page.html").render(
        campaign=view.campaign.name,
        game=view.game.title,
        months=[(month, f"{first_day(month):%B %Y}") for month in months],
        sections=sections,
        charts=charts,
        characters=characters,
        entries=view.book.last,
        seal=view.seal,
    )
