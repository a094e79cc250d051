"""The same two answers, as each kind of form saves them."""

import csv
from datetime import datetime
from itertools import product
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from tests.voting import CATEGORIES

PLAYERS = {"Nova": "Ana", "Zoë": "José"}
ANSWERS = {"GM": {"Nova": (2, 3, 4), "Zoë": (3, 3, 2)}, "José": {"Nova": (5, 1, 4)}}
SCORES = [{"producer": [2, 3, 4], "peers": [[5, 1, 4]]}, {"producer": [3, 3, 2], "peers": []}]
TIME = "3/4/2026 21:05:11"
GOOGLE = {"Timestamp": TIME, "Your name": "{rater}"}
MICROSOFT = {
    "ID": "1",
    "Start time": TIME,
    "Completion time": TIME,
    "Email": "anonymous",
    "Name": "",
}
GRID = "{category} [{who}]"

LAYOUTS = {
    "a grid for each character": (GOOGLE, "Rate {who} [{category}]"),
    "short rows": (GOOGLE, "How was {who} tonight? [{word}]"),
    "a row with the player": (GOOGLE, "{category} [{who} ({player})]"),
    "the player first": (GOOGLE, "{category} [{player} ({who})]"),
    "only the player": (GOOGLE, "{category}: who made you laugh, and why? [{player}]"),
    "a scale for each": (GOOGLE, "{who} - {category}"),
    "a scale with its meaning": (GOOGLE, "{category} for {who}: what the {word} saw (1-5)"),
    "other questions": (
        GOOGLE | {"How many people came?": "4", "Comments on People's Choice": "Fun", "": "late"},
        GRID,
    ),
    "questions about others": (
        GOOGLE
        | {"Would you GM a one-shot?": "Yes", "Who had the best line?": "GM"}
        | {"People's Choice: the best moment?": "The ferry"},
        "{who} - {category} [1-5]",
    ),
    "anonymous, with a favourite": ({"Timestamp": TIME, "Which character was best?": "Nova"}, GRID),
    "a list of both names": ({"Timestamp": TIME, "Name": "{own} ({rater})"}, GRID),
    "a session in words": (
        GOOGLE | {"Timestamp": "1/1/2026", "Which session is this for?": "Session 1 (4 March)"},
        GRID,
    ),
    "a session by date": (GOOGLE | {"Timestamp": "1/1/2026", "Session date": "4/3/2026"}, GRID),
    "a quiz": (GOOGLE | {"Total score": "0 / 0", "People's Choice [Nova] [Score]": "--"}, GRID),
    "the rater's character": ({"Timestamp": TIME, "Which character are you?": "{own}"}, GRID),
    "a question in other words": ({"Timestamp": TIME, "Who's voting?": "{rater}"}, GRID),
    "anonymous": ({"Timestamp": TIME}, GRID),
    "anonymous with a role": ({"Timestamp": TIME, "I am": "{role}"}, GRID),
    "anonymous with a tick": ({"Timestamp": TIME, "Are you the Producer?": "{tick}"}, GRID),
    "Microsoft": (MICROSOFT | {"Your name": "{rater}"}, "{category}.{who}"),
    "Microsoft, by character": (MICROSOFT | {"Name2": "{rater}"}, "{who}.{category}"),
    "Microsoft, signed in": (
        MICROSOFT | {"Email": "x@example.org", "Name": "{full}"},
        "{who}: {category}",
    ),
    "Microsoft, rows only": (MICROSOFT | {"Your name": "{rater}"}, "{who}{again}"),
    "Microsoft, a quiz": (MICROSOFT | {"Points - Nova: People's Choice": "0"}, "{who}: {category}"),
}


def sheet(others, title):
    slots = list(product(range(3), PLAYERS))
    titles = [
        title.format(
            category=CATEGORIES[index],
            word=CATEGORIES[index].partition("'")[0],
            again=index + 1 if index else "",
            who=who,
            player=PLAYERS[who],
        )
        for index, who in slots
    ]
    rows = [[*others, *titles]]
    for rater, given in ANSWERS.items():
        says = {"own": "GM", "role": "The Producer", "tick": "Yes", "full": "GM"}
        if rater != "GM":
            says = {"own": "Zoë", "role": "A player", "tick": "No", "full": "José Sample"}
        cells = [each.format(rater=rater, **says) for each in others.values()]
        rows.append([*cells, *(given[who][index] if who in given else "" for index, who in slots)])
    return rows


def save(rows):
    with open("form.csv", "w", encoding="utf-8", newline="") as file:  # noqa: PTH123
        csv.writer(file).writerows(rows)
    return "form.csv"


def check(gm, name):
    assert gm.json(f"import ballots {name}")["new"] == 3
    assert [row["ballots"] for row in gm.json("log --kind rating --ballots")["entries"]] == SCORES
    assert gm.json(f"import ballots {name}")["entries"] == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_ballots(table, layout):
    check(table, save(sheet(*LAYOUTS[layout])))


@pytest.mark.parametrize("label", ["{} ⭐", "{} out of 5", "Good - {}", "Good ({})", "{} / 5"])
def test_a_score_may_have_words_around_it(table, label):
    rows = [[label.format(c) if type(c) is int else c for c in row] for row in sheet(GOOGLE, GRID)]
    check(table, save(rows))


def test_a_form_may_ask_for_a_character_and_three_scores_again_and_again(table):
    header = ["Timestamp", "Name", *["Character", *CATEGORIES] * 2]
    rows = [[TIME, "GM", "Zoë", 3, 3, 2, "Nova", 2, 3, 4], [TIME, "José", "Nova", 5, 1, 4]]
    check(table, save([header, *rows]))


def test_a_zipped_download_and_a_workbook_with_a_margin_note_are_read(table):
    with ZipFile("form.zip", "w") as archive:
        archive.write(save(sheet(GOOGLE, GRID)))
    check(table, "form.zip")
    book, (header, *rows) = Workbook(), sheet(*LAYOUTS["Microsoft"])
    book.active.append(header)
    for row in rows:
        time = datetime.fromisoformat("2026-03-04 21:05")
        book.active.append([*(time if each == TIME else each for each in row), None, 27])
    book.save("form.xlsx")
    assert table.json("import ballots form.xlsx")["already"] == 3


@pytest.mark.parametrize(
    ("title", "cause"),
    [
        ("{category}", "does not say which character"),
        ("{category} [Nova]", "twice"),
        ("{category} [Nova and Zoë {player}]", "could be Nova or Zoë"),
        ("{category} [Nova {player}]", "Two columns seem to be for Nova"),
    ],
)
def test_titles_that_do_not_tell_the_characters_apart_are_refused(table, title, cause):
    assert cause in table.refused(f"import ballots {save(sheet(MICROSOFT, title))}")
