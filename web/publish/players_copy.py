"""The book without its scores, in the three forms that the site has."""

import gzip
import shutil
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from plotledger.ledger import View, write_players_copy

COPY, EXPORT, PACKED = "players.ledger", "players.jsonl", "pages/players.html"
# On a disk the check cannot fetch the export, but it can open this page in a frame.
PACKED_START = b"""<!doctype html>
<meta charset="utf-8">
<title>The players' copy, packed for check.html</title>
<script src="published.js" defer></script>
<script type="text/plain" id="packed">"""


def write_copies(view: View, folder: Path) -> None:
    with (folder / EXPORT).open("w+b") as export:
        write_players_copy(view.history, folder / COPY, export)
        export.seek(0)
        with gzip.GzipFile("", "wb", 1, packed := BytesIO(), mtime=0) as file:
            shutil.copyfileobj(export, file)
    with (folder / PACKED).open("wb") as page:
        # In Base64, no user's text can end the script element.
        page.writelines([PACKED_START, b64encode(packed.getbuffer()), b"</script>\n"])
