"""Checking and matching the names and text that people type."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import product

from plotledger.ledger import refusals
from plotledger.ledger.errors import BadValue

LONGEST_NAME = 100
LONGEST_TEXT = 4000
# How many names' folded forms are kept.
REMEMBERED = 1 << 16
ARTICLES = ("a", "an", "the")
# Controls, direction overrides and lone surrogates: all can disguise or garble output.
UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# What tells the members of a series apart: Trick 2, Phase Two, Mark IV, Martial Arts B.
NUMBER = (
    r"\d+|\b(?:one|two|three|four|five|six|seven|eight|nine|ten"
    r"|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)\b"
    r"|\b(?:[ivx]+|[a-z])$"
)


@lru_cache(maxsize=REMEMBERED)
def folded(name: str) -> str:
    """The form in which names are compared."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def checked_text(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    if len(text) > longest:
        raise BadValue(f"The {what} is over {longest} characters long. Shorten it.")
    if found := not text.isprintable() and re.search(UNPRINTABLE, re.sub(r"[\r\n\t]", "", text)):
        raise BadValue(f"The {what} has the control character {found[0]!a} in it. Take it out.")
    return text.strip()


def checked_name(name: str, what: str = "name") -> str:
    if not name.isprintable() and re.search(UNPRINTABLE, name):
        raise BadValue(f"The {what} {name[:40]!a} has a control character in it. Take it out.")
    name = " ".join(unicodedata.normalize("NFC", checked_text(name, what, LONGEST_NAME)).split())
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise BadValue(f"The {what} is empty. Give one.")
    return name


def checked_names(names: Iterable[str], what: str) -> tuple[str, ...]:
    seen: dict[str, str] = {}
    for name in names:
        if folded(name) in seen:
            raise BadValue(f"The {what} {name} is listed twice. List it once.")
        seen[folded(name)] = checked_name(name, what)
    return tuple(seen.values())


def same(name: str, names: Collection[str]) -> str | None:
    """The spelling under which `name` is among `names`, if it is."""
    if name in names:
        return name
    wanted = folded(name)
    return next((other for other in names if folded(other) == wanted), None)


def check_new(name: str, owned: Collection[str], owner: str) -> None:
    if had := same(name, owned):
        raise refusals.AlreadyOwned(owner, had)


def starting_with(prefix: str, names: Iterable[str]) -> list[str]:
    wanted = folded(prefix)
    return [name for name in names if wanted and folded(name).startswith(wanted)]


@lru_cache(maxsize=REMEMBERED)
def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", folded(text))
    return "".join(each for each in letters if not unicodedata.combining(each))


def with_word(typed: str, names: Collection[str], *, prefix: bool = True) -> list[str]:
    """The names that have `typed` as a word, or else as the start of one.

    Accents are slow to type, so they are ignored if nothing fits with them.
    """
    if not (typed.isprintable() and _words(typed)):
        return []
    for end, spelt in product([" ", ""] if prefix else [" "], (folded, _unaccented)):
        wanted = f" {' '.join(_words(spelt(typed)))}{end}"
        if found := [name for name in names if wanted in f" {' '.join(_words(spelt(name)))} "]:
            return found
    return []


def matching(typed: str, names: Collection[str]) -> list[str]:
    """The name itself, else those that it is the start of, else those that have it as a word."""
    if exact := same(typed, names):
        return [exact]
    but_for_accents = [name for name in names if _unaccented(name) == _unaccented(typed)]
    return but_for_accents or starting_with(typed, names) or with_word(typed, names)


def nearest(name: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    spellings = {folded(other): other for other in names}
    near = get_close_matches(folded(name[:LONGEST_NAME]), spellings, 1, likeness)
    return spellings[near[0]] if near else None


def _words(name: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", folded(name).replace("'", ""))


@lru_cache(maxsize=REMEMBERED)
def _numbers(name: str) -> str:
    return " ".join(re.findall(NUMBER, " ".join(_words(name))))


def _is_slip(typed: str, name: str) -> bool:
    from difflib import SequenceMatcher

    ours, theirs = _words(typed), _words(name)
    # Shared words say nothing: Fire Control is no slip for Ice Control.
    one = "".join(word for word in ours if word not in (*theirs, *ARTICLES))
    other = "".join(word for word in theirs if word not in (*ours, *ARTICLES))
    # This allows one wrong letter in a short word, and one in six in a longer one.
    letters = min(max(len(one), 3), 6)
    alike = SequenceMatcher(None, one, other).ratio() > 0.999 - 1 / letters
    return bool(ours) and (alike or sorted(one) == sorted(other))


def slip_for(typed: str, names: Collection[str], *, prefix: bool = True) -> str | None:
    """The name that `typed` nearly is, or is the start of, unless it is among them as it stands."""
    numbers = _numbers(typed)
    alike = [name for name in names if _numbers(name) == numbers]
    if not alike or same(typed, alike):
        return None
    begun = starting_with(typed, alike) if prefix and len(typed) > 2 else []
    return nearest(typed, begun or [name for name in alike if _is_slip(typed, name)], 0)


def find(name: str, names: Collection[str], what: str, *, prefix: bool = True) -> str:
    """Match exactly, else by unique prefix, else refuse with the nearest name."""
    if exact := same(name, names):
        return exact
    matches = starting_with(name, names) if prefix else []
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise refusals.AmbiguousName(name, matches)
    raise refusals.UnknownName(name[:LONGEST_NAME], what, list(names), nearest(name, names))
