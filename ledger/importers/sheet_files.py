"""A Plot character's sheet in TOML, with its keys spelt as people spell them."""

from typing import Any

import msgspec

from plotledger.ledger.importers.text_files import MEGABYTE, read_text
from plotledger.ledger.text.typed_values import parse_prior_rolls

DEEPEST_KEY = 100


def _keys(table: dict[str, Any]) -> dict[str, Any]:
    plain = {
        key.strip().lower().replace("-", "_").replace(" ", "_"): value
        for key, value in table.items()
    }
    if len(plain) < len(table):
        raise ValueError("a key is given twice, in two spellings")
    return plain


def sheet_fields(file: str) -> dict[str, Any]:
    """Raises `ValueError` or `RecursionError` for what is no TOML sheet."""
    text = read_text(file, MEGABYTE)
    # The parser's memory grows with the square of a dotted key's length.
    if any(line.count(".") > DEEPEST_KEY for line in text.split("\n")):
        raise ValueError(f"a line has over {DEEPEST_KEY} dots")
    fields = _keys(msgspec.toml.decode(text))
    for key, value in fields.items():
        if key.endswith("_origin") and isinstance(value, str):
            fields[key] = value.strip().lower()
        elif key == "prior_rolls" and isinstance(value, str):
            fields[key] = parse_prior_rolls(value)
        elif key == "stunts" and isinstance(value, dict):
            fields[key] = {
                name: _keys(each) if isinstance(each, dict) else each
                for name, each in value.items()
            }
    return fields
