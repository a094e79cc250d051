import pytest

from plotledger.data.rules.ranks import Ranks
from plotledger.ledger import BadValue
from plotledger.ledger.games.ranks import rank_name, rank_number
from plotledger.ledger.games.universal_table import is_column
from plotledger.ledger.refusals import UnknownName

SPELLINGS = {
    30: ["Rm30", "rm 30", "Rm(30)", "RM (30)", "Rm/30", "Rm-30", "Rm [30]", "Remarkable 30", "Rm"],
    42: ["In42", " Incredible  42 "],
    0: ["Sh0", "Shift 0", "Shift-0", "Sh 0", "Sh0(0)", "Shift 0 0"],
    160: ["ShX160", "Shift X 160", "Shift-X (160)"],
    1000: ["CL1000", "CL 1000", "Class 1000", "Class1000", "CL1000 (1000)"],
}


@pytest.mark.parametrize("number", SPELLINGS)
def test_a_rank_is_read_as_sheets_spell_it(number):
    assert {rank_number(each, Ranks()) for each in SPELLINGS[number]} == {number}
    assert all(map(is_column, SPELLINGS[number]))


def test_every_rank_that_is_printed_can_be_typed():
    numbers = [*range(1000), 1000, 3000, 5000]
    assert [rank_number(rank_name(each, Ranks()), Ranks()) for each in numbers] == numbers


@pytest.mark.parametrize(
    ("rank", "cause"),
    [
        ("Rm50", "50 is Amazing, not Remarkable, which is 26 to 35"),
        ("Sh0 3", "Shift 0, which is only 0"),
        ("CL1000 (3000)", "Class 1000, which is only 1000"),
        ("B30", "Beyond, which has no number"),
        ("ShZ 2000", "2000 is not a rank"),
    ],
)
def test_a_number_outside_its_column_is_refused(rank, cause):
    with pytest.raises(BadValue, match=cause):
        rank_number(rank, Ranks())


def test_other_names_with_numbers_are_no_ranks():
    assert not any(map(is_column, ["Trick 2", "30", "Class 2000", ""]))
    with pytest.raises(UnknownName):
        rank_number("Xy30", Ranks())


def test_a_roll_takes_one_as_its_rank_or_its_trait(sample):
    for option in "--rank", "--trait":
        assert sample.event(f"roll Nova 50 {option} In42")["column"] == "Incredible"
        assert "26 to 35" in sample.refused(f"roll Nova 50 {option} Rm42")
