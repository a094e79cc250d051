"""Line charts by month, drawn as SVG that the page's own style sheet colours."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

import pygal
from markupsafe import Markup

WIDTH, HEIGHT, MOST_LABELS, MOST_DOTS = 520, 300, 5, 25
# Each band's name, its lower edge and its upper edge.
Bands = Sequence[tuple[str, float, float]]


def line_chart(
    name: str,
    months: list[str],
    series: Mapping[str, Sequence[float | None]],
    axis: str,
    bands: Bands = (),
) -> Markup:
    """The SVG holds no user's text: the page draws the legend."""
    chart = pygal.Line(
        width=WIDTH,
        height=HEIGHT,
        margin=8,
        margin_right=28,
        x_title="Month",
        y_title=axis,
        css=[],
        js=[],
        style=pygal.style.Style(label_font_size=16, major_label_font_size=16, title_font_size=16),
        show_legend=False,
        show_minor_x_labels=False,
        show_dots=len(months) <= MOST_DOTS,
        dots_size=3,
        truncate_label=-1,
        max_scale=7,
        min_scale=2,
        order_min=0,
        include_x_axis=not bands,
        disable_xml_declaration=True,
    )
    chart.x_labels, chart.x_labels_major = months, months[:: ceil(len(months) / MOST_LABELS)]
    values = [value for line in series.values() for value in line if value is not None]
    if bands:
        chart.range = 10 * (min(*values, 20) // 10), 10 * ceil(max(*values, 80) / 10)
    for line in series.values():
        chart.add("", list(line))

    def finish(root: Any) -> Any:
        view = chart.view
        plot = next(node for node in root.iter("g") if node.get("class") == "plot")
        for index, (label, low, high) in enumerate(bands):
            top, bottom = (
                view.y(min(max(edge, chart.range[0]), chart.range[1])) for edge in (high, low)
            )
            size = {
                "y": f"{top:.1f}",
                "height": f"{bottom - top:.1f}",
                "width": f"{view.width:.1f}",
            }
            plot.insert(1, plot.makeelement("rect", {"class": f"band band-{index}", **size}))
            if bottom - top > 11:
                place = {"x": "14", "y": f"{(top + bottom) / 2 + 4:.1f}"}
                text = plot.makeelement("text", {"class": "band-name", **place})
                text.text = label
                plot.append(text)
        # The month picker narrows this window to hide what came later.
        stops = " ".join(f"{view.x(position) + 5:.1f}" for position in chart._x_pos)
        window = plot.makeelement("clipPath", {"id": name})
        window.append(
            plot.makeelement(
                "rect",
                {"y": "-10", "height": str(HEIGHT), "width": str(WIDTH), "data-stops": stops},
            )
        )
        plot.append(window)
        # Under lxml, comments are nodes that have no attributes and take no children.
        for node in [node for node in root.iter() if isinstance(node.tag, str)]:
            if "series" in node.get("class", "").split():
                node.set("clip-path", f"url(#{name})")
            node[:] = [
                child
                for child in node
                if child.tag not in ("defs", "desc", "title", "script")
                and isinstance(child.tag, str)
            ]
        root.attrib.pop("id", None)
        root.set("role", "img")
        root.set("aria-label", f"{axis} by month. The figures are in the table below.")
        return root

    chart.add_xml_filter(finish)
    return Markup(chart.render(is_unicode=True))
