import base64
import json

import pytest

from plotledger.ledger.importers.roll20 import read_archive
from plotledger.ledger.importers.roll_file import RollFile
from tests.cli.importers import files
from tests.cli.importers.files import faces, pips


def test_roll20_naturals():
    group = {
        "type": "G",
        "rolls": [[pips(3)], [pips(90)]],
        "results": [{"v": 3}, {"v": 90, "d": True}],
    }
    page = files.archive(
        a=files.rollresult(pips(1, -50), {"type": "M", "expr": "+5"}, pips(7, sides=20)),
        b=files.rollresult(pips(2), group, type="gmrollresult"),
        c={
            "type": "general",
            "content": "$[[0]]",
            "inlinerolls": [{"results": {"rolls": [pips(4)]}}],
        },
        d={"type": "general", "content": "Hello"},
    )
    assert faces(page) == [1, 2, 3, 4]


def read(text):
    found = RollFile("file")
    read_archive(text, found)
    return found


def inline(face, formula="1d100"):
    return {"expression": formula, "results": {"rolls": [pips(face)], "total": face}}


def around(formula, *rolls):
    return {"expression": formula, "results": {"rolls": list(rolls), "total": 0}}


def sheet_roll(content, *rolls):
    return {"type": "general", "rolltemplate": "test", "content": content, "inlinerolls": rolls}


PAIR = "{{r1=$[[0]]}} {{r2=$[[1]]}} "
BEST = {"type": "G", "rolls": [[], []], "results": [{"v": 21, "d": True}, {"v": 64}]}


@pytest.mark.parametrize(
    ("content", "outer", "dice"),
    [
        ("{{a=$[[1]]}} {{again=$[[1]]}}", None, {1: 64}),
        ("$[[0]] {{a=$[[1.computed]]}}", None, {1: 64}),
        ("{{a=$[[0]]}} {{a=$[[1]]}}", None, {1: 64}),
        (PAIR + "{{normal=1}}", None, {0: 21}),
        (PAIR + "{{always=1}}", None, {0: 21, 1: 64}),
        (PAIR + "{{advantage=1}}", None, {1: 64}),
        (PAIR + "{{disadvantage=1}} {{advantage=}}", None, {0: 21}),
        ("{{a=$[[2]]}}", around("64 + 10"), {1: 64}),
        ("{{a=$[[2]]}}", around("$[[0]] + 10"), {0: 21}),
        ("{{a=$[[2]]}}", around("21d64"), {}),
        ("{{a=$[[2]]}}", around("{21,64}kh1", BEST), {1: 64}),
        ("$[[2]] {{a=$[[0]]}}", around("21 + 64"), {0: 21}),
    ],
)
def test_only_rolls_that_the_chat_shows_count_and_they_keep_their_positions(content, outer, dice):
    found = read(files.archive(m=sheet_roll(content, inline(21), inline(64), outer)))
    assert {int(each.id[2:]): each.natural for each in found.rolls} == dice
    assert (found.unreadable, sum(found.skipped.values())) == ([], 2 - len(dice))


def test_a_table_draw_is_skipped_and_takes_no_position():
    found = read(files.archive(m=files.rollresult(pips(9) | {"table": "Loot"}, pips(21))))
    assert [(each.id, each.natural) for each in found.rolls] == [("m/0", 21)]
    assert found.skipped["a draw from a rollable table"] == 1


def test_empty_pages_messages_and_rolls_are_passed_over():
    sender = {".priority": files.EVENING, "playerid": "u1"}
    messages = {
        "a": None,
        "b": {"type": "rollresult", "content": "null"},
        "c": sender | sheet_roll("$[[2]]", None, {"results": None}, inline(21)),
        "d": sender | files.rollresult(None, pips(64)),
        "e": sender | {"content": "$[[3]]", "inlinerolls": {"3": inline(8)}},
    }
    data = base64.b64encode(json.dumps([None, [], {}, messages]).encode()).decode()
    assert faces(f'<script>var msgdata = "{data}";</script>') == [21, 64, 8]
    assert faces('<script>var msgdata = "";</script>') == []


SCRIPT = {"type": "general", "playerid": "API"}


@pytest.mark.parametrize(
    ("message", "is_roll"),
    [
        (SCRIPT | {"content": "$[[0]]", "inlinerolls": [inline(21)]}, True),
        (SCRIPT | {"content": "<b title='1d100 = (&lt;i&gt;21&lt;/i&gt;)'>31</b>"}, True),
        (SCRIPT | {"content": f"<p>d100</p><p style='{'x' * 200}'>21</p>"}, True),
        ({"type": "rollresult", "origRoll": "1d100", "content": ""}, True),
        (files.rollresult(pips()), True),
        (files.rollresult(pips(2, 1, sides=10)) | {"origRoll": "1d10*10+1d10"}, True),
        (files.rollresult(pips(2, 1, sides=10)) | {"origRoll": "1D10[tens]+1D10"}, True),
        (files.rollresult(pips(2, 1, sides=10)) | {"origRoll": "1d10*2+1d10"}, False),
        ({"type": "advancedroll", "content": "", "rolls": {"luck": inline(21)}}, True),
        (SCRIPT | {"content": "<p>Use !luck to roll a d100.</p>"}, False),
        ({"type": "general", "content": "My d100 rolled 21 last week"}, False),
    ],
)
def test_a_percentile_roll_that_cannot_be_read_is_reported(message, is_roll):
    found = read(files.archive(m=message))
    assert (found.rolls, len(found.unreadable)) == ([], is_roll)
