"""What tells one version of the program from another, released or not."""

import sys
from hashlib import sha256
from importlib.metadata import version

from plotledger.web.rendering import WEB

SOURCES = "data", "projections", "ledger", "web"


def program_digest() -> str:
    """It goes by the files' contents, so that pages can be kept on another machine too."""
    digest = sha256(repr((sys.version_info[:2], version("jinja2"), version("markupsafe"))).encode())
    for package in SOURCES:
        for path in sorted((WEB.parent / package).rglob("*")):
            if path.suffix != ".pyc" and path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()
