"""Dice Maiden's answers. The old bot puts the request in brackets and strikes no dice out."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from plotledger.ledger.importers.percentile_text import UNCLEAR_TENS, has_tens_and_units
from plotledger.ledger.importers.roll_file import TYPED, Die

OPENING = "Request: `"
# A display name has up to 32 characters, and may itself hold the opening.
NAME = re.compile(rf"(?:🎲 \*\*.{{1,32}}\*\* |.{{0,40}} |)(?={OPENING})")
# The request, which may start with flags and a (label), and the answer to it.
REQUEST = re.compile(rf"{OPENING}((?:(?:\w+ ){{0,5}}\([^)]*\))?[^`]*)` ?(.*)")
FLAGS = re.compile(r"(?:(?:/roll|s|p|nr|ul|dh|gbs?|[0-9]+) +(?=[-+(]?[^-+*/ ]))*")
LABELLED = re.compile(r"\*\*(.*)\*\*: (?=Roll: `\[|= )")
SHOWN = re.compile(r"(?:Roll: |(?=`\[))((?:[-+*/→`~ ]|\[[0-9, ]*\])++)")
GROUP = re.compile(r"(~~)?\[([0-9, ]+)\]")
TYPED_GROUP = re.compile(r"Rolls?: `?\[([0-9, ]+)\]")
TERM = re.compile(r"(?<![a-z0-9])[0-9]{0,4}d([0-9]{1,9}|%)")
KEEP = re.compile(r"(?<![a-z])(k[lm]?|d|adv|dis)([0-9]{1,4})")
IMPLODE = re.compile(r"(?<![a-z])i(?![a-z])")
SIGNED = r"(?:^|(?<=[-+*/(]) ?)"
ADVANTAGE = {rf"{SIGNED}\+d([0-9]+)": r"2d\1 k1", rf"{SIGNED}-d([0-9]+)": r"2d\1 kl1"}
# These roll a percentile without naming a d100.
ALIASES = {
    rf"{SIGNED}\+d%": "2d10 kl1 tens + 1d10",
    rf"{SIGNED}-d%": "2d10 k1 tens + 1d10",
    r"^[-+]ms[0-9]*": "2d100 k1 ms",
    r"^(?:ms[0-9]*|wfrp[0-9]+)\b": "1d100",
    r"^[-+]?a5e.*ex100": "2d20 k1 + 1d100",
}


class Term(Struct, frozen=True):
    """Dice of one size in a request, with what follows them."""

    is_d100: bool
    modifiers: str


@lru_cache(maxsize=1024)
def _terms(request: str) -> tuple[tuple[Term, ...], bool]:
    """A request's dice, or none if it has no percentile, and whether an alias stands for them."""
    is_old = request.startswith("[")
    formula = FLAGS.sub("", request.strip("[] ").lower(), 1)
    if not is_old and formula.startswith("("):
        formula = FLAGS.sub("", formula.partition(")")[2].strip(), 1)
    if not (formula := formula.partition("!")[0].strip()):
        raise ValueError("it does not say which dice were rolled")
    if has_tens_and_units(formula) and not re.search("d100|d%", formula):
        raise ValueError(UNCLEAR_TENS)
    is_alias = any(re.search(alias, formula) for alias in ALIASES)
    for short, long in (ALIASES | ADVANTAGE).items():
        formula = re.sub(short, long, formula)
    # The old bot applies a last, separate modifier to all the dice.
    shared = ""
    if is_old and KEEP.fullmatch(last := formula.rpartition(" ")[2]):
        rest = formula.removesuffix(last).rstrip()
        if rest and rest[-1] not in "-+*/":
            formula, shared = rest, last
    terms: list[Term] = []
    for part in re.split(r"[-+*/]", formula):
        if dice := TERM.search(part):
            terms.append(Term(dice[1] in ("100", "%"), f"{part[dice.end() :]} {shared}"))
        elif terms:
            terms[-1] = Term(terms[-1].is_d100, f"{terms[-1].modifiers} {part}")
    return tuple(terms) if is_alias or any(term.is_d100 for term in terms) else (), is_alias


def _kept(term: Term, faces: list[int], struck: list[int]) -> list[int | None]:
    """Dropped dice are listed with the others. If none is struck out, the request tells which."""
    # Mothership's advantage lists its dropped die a second time.
    dice: list[int | None] = [*(faces[:2] if " ms" in term.modifiers else faces)]
    if struck:
        for face in struck:
            if face in dice:
                dice[dice.index(face)] = None
    elif rules := KEEP.findall(term.modifiers):
        rule, count = rules[0][0], int(rules[0][1])
        if len(rules) > 1 or rule not in ("k", "kl", "d"):
            raise ValueError("it does not show which of its dice were kept")
        order = sorted(range(len(dice)), key=faces.__getitem__, reverse=rule != "kl")
        for index in order[max(0, len(dice) - count) if rule == "d" else count :]:
            dice[index] = None
    return dice


def _naturals(terms: tuple[Term, ...], shown: str) -> list[int | None]:
    groups: list[list[int]] = []
    struck: list[list[int]] = []
    for is_struck, listed in GROUP.findall(shown):
        faces = list(map(int, listed.split(",")))
        if not is_struck:
            groups.append(faces)
            struck.append([])
        # What an added term drops follows it, but what the first term drops ends the roll.
        elif len(groups[-1]) > 1 and not struck[-1] and _drops(terms[len(groups) - 1 :]):
            struck[-1] += faces
        else:
            struck[0] += faces
    if all(term.is_d100 for term in terms) and (
        len(groups) == 1
        or (len(groups) == len(terms) and any(struck))
        or IMPLODE.search(terms[0].modifiers)
    ):
        every = [face for faces in groups for face in faces]
        return _kept(terms[0], every, [face for faces in struck for face in faces])
    if len(groups) != len(terms):
        raise ValueError("its d100s are not shown apart from its other dice")
    dice: list[int | None] = []
    for index, term in enumerate(terms):
        if term.is_d100:
            dice += _kept(term, groups[index], struck[index])
        elif "tens" in term.modifiers:
            kept = _kept(term, groups[index], struck[index])
            dice += [(tens - 1) * 10 + groups[index + 1][0] for tens in kept if tens]
    return dice


def _drops(terms: tuple[Term, ...]) -> bool:
    return bool(terms and KEEP.search(terms[0].modifiers))


def _shown(answer: str, lines: list[str]) -> Iterator[str]:
    """The dice of a roll, which are on the request's line, or of each roll of a set below it."""
    for line in [answer] if answer not in ("", "Rolls:") else lines:
        if line.startswith(("**Total: ", "Results Total: ", "Reason: ")):
            return
        if labelled := LABELLED.match(line):
            if "**: " in labelled[1] and " Reason: `" in labelled[1]:
                raise ValueError("its roll cannot be told from the player's own text")
            line = line[labelled.end() :]
        if (shown := SHOWN.match(line)) and GROUP.search(shown[1]):
            yield shown[1]


def read_answer(content: str, name: str | None, problems: list[str]) -> list[Die] | None:
    """Its d100s, or None if it is not Dice Maiden's. `name` is what the roller is called now."""
    lead = f"🎲 **{name}** "
    if not content.startswith(lead + OPENING):
        if not (found := NAME.match(content)):
            if re.search(r"Rolls?:\s+`\[", content):
                problems.append("it does not say which dice were rolled")
            # A refusal repeats the request, but nothing was rolled.
            return [] if "` - ❌ **Error**: " in content else None
        lead = found[0]
    rolls: list[tuple[str, str, list[str]]] = []
    for line in content.split("\n"):
        if asked := REQUEST.match(line.removeprefix(lead)):
            rolls.append((asked[1], asked[2], []))
        elif rolls:
            rolls[-1][2].append(line)
    first: list[Die] = []
    # An alias's dice come last, since release 1.0.0 gave them no position.
    last: list[Die] = []
    for request, answer, lines in rolls:
        try:
            terms, is_alias = _terms(request)
            if not terms:
                continue
            dice = [die for shown in _shown(answer, lines) for die in _naturals(terms, shown)]
            if not dice:
                raise ValueError("it shows only a total, not the dice")
        except ValueError as error:
            problems.append(str(error))
            continue
        (last if is_alias else first).extend(dice)
        comment = "\n".join([answer, *lines]).partition("Reason: `")[2]
        if comment and not is_alias:
            for listed in TYPED_GROUP.findall(comment):
                first += [TYPED] * len(listed.split(","))
    return first + last if rolls else None
