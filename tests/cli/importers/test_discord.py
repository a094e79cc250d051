import time

import pytest

from plotledger.ledger.importers.discord import read_export
from plotledger.ledger.importers.roll_file import RollFile
from plotledger.ledger.importers.rolls import read_rolls
from tests.cli.importers import files
from tests.cli.importers.files import ANA, BEN, faces, post, save


@pytest.mark.parametrize(
    ("content", "naturals"),
    [
        ("@Ana  🎲\n**Result**: 1d100 (76) + 10\n**Total**: 86", [76]),
        ("@Ana\n**like 1d100 (5)**: 2d100kh1 (~~61~~, **100**) + 1d20 (4)", [100]),
        ("@Ana\nRolling 2 iterations...\n1d100 (**1**) = `1`\n1d100mi10 (3 -> 10) = `10`", [1, 3]),
        ("@Ana\n**Result**: (~~1d100 (7)~~, 1d100 (8))kh1 + 1d% (70) + 1d1000 (55)", [8]),
        ("🎲 **Ana** Request: `1d100 + 10` Roll: `[47]` = **57**", [47]),
        (
            "Request: `d% + 1d6` Roll: `[47]` + `[3]` = **50**\n"
            "Request: `1d20` Roll: `[9]` = **9**",
            [47],
        ),
        ("Request: `2d100 k1` Roll: `[80, 12]` ~~[12]~~ = **80**", [80]),
        (
            "Request: `2 1d100`\n**Set 1**: Roll: `[4]` = **4**\n**Set 2**: Roll: `[5]` = **5**",
            [4, 5],
        ),
        ("Ana Request: `[1d100+10]` Roll: `[47]` Result: `57`", [47]),
        ("Ana Request: `[3d100 d1]` Roll: `[80, 40, 12]` Result: `120`", [80, 40]),
        ("Ana Request: `[-d100]` Roll: `[80, 12]` Result: `12`", [12]),
        ("Ana Request: `[+d%]` Roll: `[8, 3][5]` Result: `25`", [25]),
        ("Ana Request: `[2 1d100]` Rolls:\n`[47]` Result: `47`\n`[3]` Result: `3`", [47, 3]),
    ],
)
def test_discord_naturals(content, naturals):
    asker = {"interaction": {"user": ANA}} if "Request" in content else {"mentions": [ANA]}
    assert faces(files.discord(post("1", content, **asker))) == naturals


def test_a_discord_roller_is_whoever_asked_the_bot():
    export = files.discord(
        post("1", "I try [[1d100]] and type 1d100 (100)", ANA),
        post("2", "I try (1d100 (5) = `5`)", reference={"messageId": "1"}),
        post("3", "@Ana B  🎲\n**for @Ana**: 1d100 (6)", mentions=[ANA, BEN]),
    )
    found = [(each.account, each.natural) for each in read_rolls(save(export), None).rolls]
    assert found == [("11", 5), ("22", 6)]


def read(*posts):
    found = RollFile("file")
    read_export(list(posts), found)
    return found


def maiden(content):
    return read(post("m", content, interaction={"user": ANA}))


def inline(typed, content):
    question = [post("q", typed, ANA)] if typed else []
    return read(*question, post("m", content, mentions=[ANA], reference={"messageId": "q"}))


def by_position(found):
    assert found.unreadable == []
    return {int(each.id.removeprefix("m/")): each.natural for each in found.rolls}


NEW = "🎲 **Ana** Request: "
OLD = "Ana Request: "


@pytest.mark.parametrize(
    ("content", "dice"),
    [
        (OLD + "`[+d100 - 5]` Roll: `[64, 21]` Result: `59`", {0: 64}),
        (OLD + "`[-d100*2]` Roll: `[64, 21]` Result: `42`", {1: 21}),
        (OLD + "`[ul +d100]` Roll: `[21, 64]` Result: `64`", {1: 64}),
        (OLD + "`[+d100 + 1d6]` Roll: `[64, 21][3]` Result: `67`", {0: 64}),
        (OLD + "`[1d6 + (-d100)]` Roll: `[3][64, 21]` Result: `24`", {1: 21}),
        (OLD + "`[2d100 + 2d100 k1]` Roll: `[9, 8][7, 6]` Result: `16`", {0: 9, 2: 7}),
        (OLD + "`[-d% + 4]` Roll: `[10, 2][10]` Result: `104`", {0: 100}),
        (
            OLD + "`[2 -d100]` Rolls:\n`[9, 8]` Result: `8`\n`[7, 6]` Result: `6`\n"
            "Results Total: `14`\nReason: `Ana Request: `[1d6]``",
            {1: 8, 3: 6},
        ),
        (NEW + "`+d100 + 1d6` Roll: `[64, 3]` + `[3]` ~~[3]~~ = **67**", {0: 64}),
        (NEW + "`1d6 + 2d100 k1` Roll: `[3]` + `[64, 3]` ~~[3]~~ = **67**", {0: 64}),
        (NEW + "`1d100 + 2d6 k1` Roll: `[2]` + `[5, 2]` ~~[2]~~ = **7**", {0: 2}),
        (NEW + "`2d100k1 + 2d100kl1` Roll: `[9, 8]` + `[7, 6]` ~~[7]~~ ~~[8]~~", {0: 9, 3: 6}),
        (NEW + "`1d100 dis1` Roll: `[64, 21]` ~~[64]~~ = **21**", {1: 21}),
        (NEW + "`1d20 +d%` Roll: `[4]` + `[21]` = **25**", {0: 21}),
        (NEW + "`1d100 e90` Roll: `[95, 21]` = **116**\n*Note: 1 die exploded*", {0: 95, 1: 21}),
        (NEW + "`1d100 i5` Roll: `[4]` - `[21]` = **-17**", {0: 4, 1: 21}),
        (NEW + "`1d100 r5` Roll: `[21]` = **21**\n*Note: 1 die rerolled*", {0: 21}),
        (NEW + "`+d% + 10` Roll: `[9, 4]` + `[2]` ~~[9]~~ = **42**", {0: 32}),
        (NEW + "`wfrp40+20` Roll: `[21]` = **4**", {0: 21}),
        (NEW + "`+ms40` Roll: `[64, 21, 64]` ~~[64]~~ = **1** successes", {1: 21}),
        (NEW + "`-ms` Roll: `[64, 64]` = **64**", {0: 64}),
        (NEW + "`a5e +2 ex100` Roll: `[4]` + `[21]` = **27**", {0: 21}),
        (NEW + "`ms` Roll: `[8]` = **8**\nRequest: `d%` Roll: `[21]` = **21**", {0: 21, 1: 8}),
    ],
)
def test_dice_maiden_keeps_the_dice_that_count_in_their_positions(content, dice):
    assert by_position(maiden(content)) == dice


@pytest.mark.parametrize(
    ("content", "dice"),
    [
        (NEW + "`d%` Roll: `[21]` = **21** Reason: `beats Roll: [9]`", {0: 21}),
        (NEW + "`d6` Roll: `[2]` = **2** Reason: `Request: `d%` Roll: `[9]` = **9**`", {}),
        (NEW + "`d%` **x**: Roll: `[9]`**: Roll: `[21]` = **21**", {0: 21}),
        (NEW + "`(no d100) 1d6` **no d100**: Roll: `[2]` = **2**", {}),
        ("🎲 **Request: `d%` Roll: `[9]`** Request: `d%` Roll: `[21]` = **21**", {0: 21}),
        ("Request: `[d%]` Roll: `[9]` Request: `[1d100]` Roll: `[21]` Result: `21`", {0: 21}),
        (
            NEW + "`d%` Roll: `[21]` = **21** Reason: `Roll: [9]`\nRequest: `d%` Roll: `[8]`",
            {0: 21, 2: 8},
        ),
    ],
)
def test_a_comment_a_label_and_a_name_are_text_to_dice_maiden(content, dice):
    assert by_position(maiden(content)) == dice


@pytest.mark.parametrize(
    ("roll", "cause"),
    [
        ("`s 1d100` = **21**", "only a total"),
        ("`s wfrp40` = **2**", "only a total"),
        ("`1d10*10+1d10` Roll: `[2]` + `[1]` = **21**", "tens and units"),
        ("`1d100 mm` Roll: `[1, 2, 3]` → `[1, 2, 3]` = **6**", "not shown apart"),
        ("`d%` **a**: Roll: `[9]` = **9** Reason: `b**: Roll: `[2]` = **2**", "own text"),
    ],
)
def test_an_unreadable_roll_does_not_cost_a_message_its_others(roll, cause):
    found = maiden(f"{NEW}{roll}\nRequest: `1d100` Roll: `[64]` = **64**")
    assert [each.natural for each in found.rolls] == [64]
    assert [cause in each for each in found.unreadable] == [True]


@pytest.mark.parametrize(
    ("typed", "content", "dice"),
    [
        ("", "**Leap** (1d100 (21) = `21`) **Then**: run", {0: 21}),
        ("", "**A** (1d100 (21) = `21`) **B**: go...\n...(1d100 (8) = `8`)", {0: 8, 1: 21}),
        ("", "[aside: ~~ (1d100 (21) [a: b] = `21`) done]", {0: 21}),
        ("", "**why**: (1d100 (21) + 2) * 2 = `46`", {0: 21}),
        ("", "not 1d100 (9) (1d100 (21) = `21`)", {1: 21}),
        ("", "Request: `d%` Roll: `[9]` (1d20 (4) = `4`)", {}),
        ("", "(1d20 (4) [1d100 (9)] = `4`)", {}),
        ("(1d100 (9) = `9`) [[d100]]", "(1d100 (9) = `9`) (1d100 (21) = `21`)", {1: 21}),
        ("", "(1d% (0) + 1d10 (**10**) + 1d100 (21) = `31`)", {0: 21, 1: 10}),
    ],
)
def test_an_inline_roll_is_told_from_the_text_around_it(typed, content, dice):
    assert by_position(inline(typed, content)) == dice


def test_a_typed_roll_is_unreadable_without_the_message_that_it_was_typed_in():
    found = inline("", "(1d100 (9) = `9`) (1d100 (21) = `21`)")
    assert (found.rolls, len(found.unreadable)) == ([], 1)


@pytest.mark.parametrize(
    ("content", "dice"),
    [
        ("**a**: 1d100 (9)**: 1d100 (21)\n**Total**: 21", {1: 21}),
        ("**Result:** 1d100ro<9 (**~~1~~**, 21)\n**Total:** 21", {1: 21}),
        ("**Result**: 1d100e100 (**100!**, 21)\n**Total**: 121", {0: 100, 1: 21}),
        ("1d100 (9): Rolling 1 iterations, DC 5...\n1d100 (21) = `21`\n1 successes", {1: 21}),
        ("**Result**: 1d10 (**10**) + 1d10 (3)\n**Total**: 13", {}),
    ],
)
def test_avrae_counts_only_what_it_rolled(content, dice):
    assert by_position(read(post("m", f"@Ana\n{content}", mentions=[ANA]))) == dice


def test_a_lone_tens_die_is_skipped_by_name():
    found = inline("", "(1d% (70) = `70`)")
    assert found.skipped["Avrae's d%, which is only a tens die"] == 1


@pytest.mark.parametrize(
    ("content", "embed", "is_roll"),
    [
        ("` 21 ` ⟵ [21] 1d100", {}, True),
        ("(1D100<=50) > 21", {}, True),
        ("Ana rolled a d100 and got 21!", {}, True),
        ("Ana rolls **21** (1-100)", {}, True),
        ("@Ana\nRolling 99 iterations...\n1d100 (2) = `2`\n[98 results omitted", {}, True),
        ("", {"title": "d%", "description": "21"}, True),
        ("", {"fields": [{"name": "Luck", "value": "1d100 (21) = `21`"}]}, True),
        ("Type `!roll 2d100kh1 + 5` for a percentile roll.", {}, False),
        ("**Usage:** !roll 1d100\nIt answers like this: 21", {}, False),
        ("d100 doubles (11, 22) are lucky. Try `/r luck`, `/r hit` or `/r run`.", {}, False),
        ("I need a d100 under 40 here", {}, False),
        ("🎲 **Ana** used `d100 x` - ❌ **Error**: limit: 5", {}, False),
        ("", {"description": "Roll a d100 on the table.", "url": "/d100=21"}, False),
    ],
)
def test_what_looks_like_a_percentile_roll_is_reported(content, embed, is_roll):
    found = read(post("m", content, embeds=[embed]))
    assert (found.rolls, len(found.unreadable)) == ([], is_roll)


def test_a_bare_answer_to_a_d100_command_is_reported():
    assert len(inline("?roll d100", "You rolled 21").unreadable) == 1


@pytest.mark.parametrize("piece", ["(", "]", " = `1`", "**", "~~1d100 (1)", "d100 ", "Roll: `["])
def test_a_long_message_is_read_quickly(piece):
    start = time.process_time()
    for lead in "", "@Ana\n**", NEW + "`", NEW + "`d%` **":
        read(post("m", lead + piece * 8000))
    assert time.process_time() - start < 1
