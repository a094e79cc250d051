"""The templates, and the files that pages load."""

from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from plotledger.ledger import VERSION
from plotledger.web.filters import FILTERS
from plotledger.web.template_cache import TemplateCache

WEB = Path(__file__).parent
TEMPLATE_FOLDER, CHECK_PAGE = WEB / "templates", WEB / "check.html"
ASSETS = {name: (TEMPLATE_FOLDER / name).read_bytes() for name in ("site.css", "site.js")}
# It is part of their addresses, so that a browser can cache them until they change.
EDITION = sha256(b"".join([VERSION.encode(), *ASSETS.values()])).hexdigest()[:10]


def address_of(path: str, /, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{path}?{given}" if given else path


TEMPLATES = Environment(
    loader=FileSystemLoader([TEMPLATE_FOLDER, WEB / "site/templates"]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    bytecode_cache=TemplateCache(),
)
TEMPLATES.globals |= {"edition": EDITION, "address_of": address_of, "zip": zip}
TEMPLATES.filters |= FILTERS
