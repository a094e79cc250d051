import pytest

from plotledger.ledger import Ledger
from plotledger.ledger.games.plot import commands

TABLE = """Sh0 66 95 100, Fe 61 91 100, Pr 56 86 100, Ty 51 81 98, Gd 46 76 98, Ex 41 71 95,
    Rm 36 66 95, In 31 61 91, Am 26 56 91, Mn 21 51 86, Un 16 46 86, ShX 11 41 81, ShY 7 41 81,
    ShZ 4 36 76, CL1000 2 36 76, CL3000 2 31 71, CL5000 2 26 66, Beyond 2 21 61"""


@pytest.fixture
def hero(gm):
    gm(
        "character add A --player P --balance 200 --net-worth 50 --power Cold=33 "
        "--power Gills=0 --suit Cold"
    )
    return gm


def attempts(gm, *rolls):
    return [gm.event(f"stunt A Bridge --power Cold --roll {roll}") for roll in rolls]


def test_every_threshold_of_the_universal_table(hero):
    for rank, *thresholds in map(str.split, TABLE.split(",")):
        faces = [face for lowest in map(int, thresholds) for face in (lowest - 1, lowest)]
        with Ledger(hero.location) as ledger:
            entries = ledger.write(commands.roll("A", *faces, rank=rank), dry_run=True).entries
        found = [entry.event.colour for entry in entries]
        assert found == ["White", "Green", "Green", "Yellow", "Yellow", "Red"]


@pytest.mark.parametrize(
    ("options", "column"),
    [
        ("--trait co", "Remarkable"),
        ("--trait Cold --shift -2", "Good"),
        ("--trait Cold --shift -20", "Shift 0"),
        ("--trait Cold --shift 20", "Shift Z"),
        ("--rank ShZ --shift -1", "Shift Y"),
        ("--rank 1000 --shift -3", "Class 1000"),
        ("--trait Beyond --shift 1", "Beyond"),
        ("--trait 46", "Amazing"),
    ],
)
def test_the_column_of_a_roll(hero, options, column):
    assert hero.event(f"roll A 50 {options}")["column"] == column


def test_plot_adds_ten_a_point_and_lowers_net_worth_but_not_the_natural(hero):
    assert hero.event("roll A 46 --trait Cold --spend 2")["colour"] == "Yellow"
    assert hero.event("roll A 95 --spend")["result"] == 100
    hero("roll A 00 1")
    assert hero.standings() == {"A": (197, 47)}
    assert hero.dice() == {"P": (4, 242)}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("101", "1 to 100"),
        ("50 0", "1 to 100"),
        ("50 60 --spend 1", "one roll"),
        ("50 --spend -1", "is negative"),
        ("--spend 11", "VALUE before --spend"),
        ("50 --shift 1", "needs --trait"),
        ("50 --trait Cold --rank Good", "not both"),
        ("50 --spend 201", "1 short"),
    ],
)
def test_an_impossible_roll_is_refused(hero, options, cause):
    assert cause in hero.refused(f"roll A {options}")


def test_a_correction_keeps_the_programs_die(hero):
    drawn = hero.event("roll A")
    corrected = hero.event("roll A --spend 2 --replaces 3 --reason forgot")
    assert (corrected["natural"], corrected["drawn"]) == (drawn["natural"], True)
    assert "drawn" not in hero.event(
        f"roll A {drawn['natural'] % 100 + 1} --replaces 3 --reason table"
    )


def test_a_stunt_needs_red_then_yellow_then_green_and_the_fifth_success_masters_it(hero):
    tried = attempts(hero, 94, 65, 66, 100, 66, 66, 35, 36)
    assert [each["needed"] for each in tried] == ["Red", *["Yellow"] * 5, "Green", "Green"]
    found = [each.get("success", False) for each in tried]
    assert found == [False, False, True, True, True, True, False, True]
    stunt = hero.json("stunts")["stunts"][0]
    assert (stunt["attempts"], stunt["successes"], stunt["mastered"]) == (8, 5, True)
    sheet = hero.json("sheet A")
    assert (sheet["traits"]["Bridge"], sheet["suit"]) == (20, ["Bridge", "Cold"])
    assert (sheet["balance"], sheet["net_worth"]) == (120, 50)
    assert hero.cost("buy A advance Bridge") == 4
    assert "is mastered" in hero.refused("stunt A Bridge --roll 50")
    assert "no stunt comes from a stunt" in hero.refused("stunt A Ramp --power Bri --roll 50")


@pytest.mark.parametrize(
    ("options", "rank"),
    [
        ("Cold --roll 95", 33),
        ("Cold --roll 94", 20),
        ("Gills --roll 1", 0),
        ("Cold --roll 85 --spend 1", 33),
    ],
)
def test_the_first_attempt_fixes_the_rank(hero, options, rank):
    hero(f"stunt A Bridge --power {options}")
    hero("story A trait Cold 90 --reason surge")
    hero("stunt A bri --roll 100")
    assert hero.json("stunts")["stunts"][0]["rank"] == rank


@pytest.mark.parametrize(("rule", "worth"), [("false", 48), ("true", 38)])
def test_the_fee_lowers_net_worth_only_by_house_rule(hero, rule, worth):
    hero(f"rules set stunt.fee_lowers_net_worth {rule} --from 2026-01")
    assert hero.cost("stunt A Bridge --power Cold --roll 10 --spend 2") == 12
    assert hero.standings() == {"A": (188, worth)}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ramp", "Name its source"),
        ("Ramp --power Nope", "Choose from Cold or Gills"),
        ("Ramp --power Agility", "not a power"),
        ("Ramp --power Bridge", "no stunt comes from a stunt"),
        ("Bridge --power Gills", "comes from Cold"),
        ("Gills --power Cold", "already has Gills"),
    ],
)
def test_an_impossible_stunt_is_refused(hero, line, cause):
    attempts(hero, 1)
    assert cause in hero.refused(f"stunt A {line} --roll 50")


def test_a_hindrance_shifts_a_power_and_its_stunts_but_no_rank(hero):
    hero("hinder A Cold --columns 2")
    first, *_ = attempts(hero, 98, 99, 99, 99, 99)
    assert (first["column"], first["rank"]) == ("Good", 33)
    hero("hinder A Bridge")
    assert hero.event("roll A 50 --trait Bridge --shift 1")["column"] == "Good"
    hero("hinder A Cold --lift")
    assert hero.event("roll A 50 --trait Bridge")["column"] == "Excellent"
    assert "no hindrance" in hero.refused("hinder A Cold --lift")
    assert "no power called" in hero.refused("hinder A Agility")


def test_a_mastered_stunt_that_is_lost_can_be_learned_again(hero):
    attempts(hero, *[100] * 5)
    hero("story A power Bridge --lost --reason amnesia")
    assert attempts(hero, 1)[0]["needed"] == "Red"


def test_a_stunts_name_matches_whole_before_it_matches_by_prefix(hero):
    begun = (
        f"stunt A {name} --power Cold --roll 1 --new" for name in ("Ramps", "Ramp", "RAMP", "Ram")
    )
    hero.script("\n".join([*begun, "stunt A ramp --roll 1"]))
    tried = {stunt["name"]: stunt["attempts"] for stunt in hero.json("stunts")["stunts"]}
    assert tried == {"Ramps": 1, "Ramp": 3, "Ram": 1}
    assert "could be Ramps, Ramp or Ram" in hero.refused("stunt A ra --roll 1")


def test_a_trait_wins_over_a_rank_of_the_same_name(hero):
    hero("story A power Amazing 2 --reason gift")
    assert hero.event("roll A 50 --trait Amazing")["column"] == "Feeble"
    assert hero.event("roll A 50 --rank amaz")["column"] == "Amazing"


def test_a_failed_first_attempt_on_the_lowest_columns_gives_rank_0(hero):
    hero("story A trait Gills Feeble --reason grown")
    assert "rank" not in hero.event("stunt A Gulp --power Gills --roll 1")


def test_a_lower_bar_for_mastery_still_takes_a_success(hero):
    hero.script("stunt A Bridge --power Cold --roll 100\n" * 2, "--on 2026-01-10")
    hero("rules set stunt.mastered_after 2 --from 2026-02")
    assert [each.get("mastered", False) for each in attempts(hero, 1, 100)] == [False, True]


def test_a_mistyped_stunt_gets_the_nearest_one(hero):
    attempts(hero, 5)
    assert "Did you mean Bridge?" in hero.refused("stunt A Brige --roll 5")


def test_a_rank_may_be_typed_as_a_sheet_shows_it(hero):
    hero("character add B --player Q --power 'X=Good 15' --power 'Y=In(40)' --power 'Z=Shift 0'")
    assert [hero.json("sheet B")["traits"][name] for name in "XYZ"] == [15, 40, 0]
    assert hero.event("roll A 50 --rank 'rm 30'")["column"] == "Remarkable"
    assert "16 is Excellent" in hero.refused("roll A 50 --rank 'Good 16'")
