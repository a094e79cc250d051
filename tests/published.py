"""Reading a published site without a browser."""

import base64
import gzip
from pathlib import Path

import lxml.html


def files(folder="site"):
    return sorted(path for path in Path(folder).rglob("*") if path.is_file())


def page(name, folder="site"):
    """By its file's name, less the folder and the ending."""
    path = Path(folder, "index.html" if name == "index" else f"pages/{name}.html")
    return lxml.html.document_fromstring(path.read_text("utf-8"))


def words(element):
    return " ".join(element.text_content().split())


def text(name, folder="site"):
    return words(page(name, folder).find(".//main"))


def everything(folder="site"):
    """The bytes of every file. Those of the packed one are unpacked."""
    packed = page("players", folder).get_element_by_id("packed").text
    unpacked = gzip.decompress(base64.b64decode(packed))
    others = (path.read_bytes() for path in files(folder) if path.name != "players.html")
    return b"".join([unpacked, *others])


def dead_links(folder="site"):
    pages = {
        path.resolve(): lxml.html.document_fromstring(path.read_text("utf-8"))
        for path in files(folder)
        if path.suffix == ".html"
    }
    dead = []
    for path, html in pages.items():
        for _, _, link, _ in html.iterlinks():
            name, _, anchor = link.partition("#")
            target = (path.parent / name.partition("?")[0]).resolve()
            is_there = target.is_file() and (
                not anchor or pages[target].xpath(f"//*[@id='{anchor}']")
            )
            dead += [] if is_there or link.startswith("data:") else [(path.name, link)]
    return dead
