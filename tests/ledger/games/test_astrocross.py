import pytest


@pytest.fixture
def game(blank):
    blank.start("astrocross")("character add A --player P --balance 500")
    return blank


def test_each_traits_multiplier(game):
    sevens = dict.fromkeys(["AGI", "STR", "STU", "RSN", "NTU", "HRT"], 7)
    found = game.json("sheet A")["next_step"]
    assert found == sevens | {"END": 6, "WLP": 6, "PSC": 6, "REP": 3, "RES": 1}
    game("rules set multiplier.res 5 --from 2026-01")
    assert game.cost("buy A advance Resources") == 5


@pytest.mark.parametrize(
    ("reading", "prices"), [("stepped", [105, 14, 14, 14]), ("flat", [35, 3, 2, 2])]
)
def test_buying_in_thirds_costs_the_same_as_at_once(game, reading, prices):
    game(f"rules set cost.reading {reading} --from 2026-01")
    found = [game.cost(f"buy A advance AGI --to {value}") for value in ("5", "5+", "6-", "6")]
    assert found == prices
    assert game.cost("buy A advance STR --to 6") == sum(prices)


def test_values_are_shown_in_thirds_and_a_step_is_a_whole_metapoint(game):
    game(
        "character add B --player P --balance 99 --trait agi=5+ --trait STR=6- "
        "--trait INT=2+ --trait STU=1"
    )
    assert game.cost("buy B advance int") == 24
    sheet = game.json("sheet B")
    found = [sheet["traits"][code] for code in ("AGI", "STR", "NTU", "HRT")]
    assert found == ["5+", "6-", "3+", "0"]
    assert [sheet[key] for key in ("initiative", "running", "swimming")] == ["10-", "6+", "4+"]


def test_origin_and_experience_points_are_told_apart(game):
    game.script("grant A 9 --reason play\ngrant A 1 --reason play\nstory A REP 2 --reason fame")
    sheet = game.json("sheet A")
    found = [sheet[key] for key in ("origin_points", "experience_points", "balance")]
    assert found == [500, 10, 510]


def test_initiative_orders_a_session_with_and_without_the_die(game):
    game.script("character add B --player Q --trait AGI=3+\nsession add A B")
    found = game.json("order")["order"]
    assert found == [{"character": "B", "initiative": "3+"}, {"character": "A", "initiative": "0"}]
    assert "A 10 (rolled 10), B 4+ (rolled 1)" in game("initiative --die A=10 --die B=1")
    assert "1 to 10" in game.refused("initiative --die A=11")


@pytest.mark.parametrize(
    ("result", "dice", "unconscious", "rest"),
    [
        ("'Epic Fail'", 4, 6, 4),
        ("crit-fail", 3, 0, 6),
        ("Fail", 2, 0, 3),
        ("cyan", 1, 0, 1),
        ("Magenta", 0, 0, 0),
        ("Yellow", 0, 0, 0),
        ("Black", 0, 0, 0),
    ],
)
def test_an_exhaustion_result_rolls_and_stores_its_durations(game, result, dice, unconscious, rest):
    assert len(game.event(f"exhaustion A {result}").get("dice", [])) == dice
    event = game.event(f"exhaustion A {result} --dice '{'1,2,3,4'[: 2 * dice]}'")
    assert (event.get("unconscious", 0), event.get("rest", 0)) == (unconscious, rest)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("buy A advance AGI --to 0", "already 0"),
        ("buy A advance AGI --to 0-", "5+ or 6-"),
        ("buy A advance AGI --to 5.5", "5+ or 6-"),
        ("buy A advance AGI --to 12", "46 short"),
        ("buy A advance Luck", "no trait called"),
        ("character add B --player P --trait NTU=1 --trait INT=2", "listed twice"),
        ("exhaustion A Cyan --dice 11", "1 to 10"),
        ("exhaustion A Green", "no result called"),
        ("story A AGI 2", "needs a reason"),
        ("stunts", "plays Astro Cross"),
    ],
)
def test_bad_input_is_refused(game, line, cause):
    assert cause in game.refused(line)


def test_json_shows_values_in_thirds_too(game):
    assert game.event("character add B --player P --trait AGI=5+")["traits"] == {"AGI": "5+"}
    assert game.event("story B AGI 0 --reason hurt")["value"] == "0"
    game.script("buy A advance AGI --to 2-\nsession add A\ninitiative --die A=2")
    advance, _, initiative = (row["event"] for row in game.json("log --last 3")["entries"])
    assert (advance["to"], advance["value"], initiative["totals"]) == ("2-", "2-", ["4-"])
