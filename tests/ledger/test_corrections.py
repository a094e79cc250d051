import pytest

from plotledger.ledger.write import settle


@pytest.fixture
def paid(gm):
    """Entries: A 2, B 3, session 4, ratings 5 and 6, January's close 7. A has 14 Plot."""
    gm.script(
        """character add A --player P --on 2025-11-01 --power Flight=10
        character add B --player Q --on 2025-11-01
        session add A B --on 2026-01-10
        rate A --producer 3,3,3
        rate B --producer 3,3,3
        month close 2026-01 --random-choice A"""
    )
    return gm


def test_a_correction_restates_later_outcomes_in_its_own_commit_and_says_who_gained(paid):
    line = "rate B --producer 4,4,4 --replaces 6 --reason typo"
    preview = paid.json(f"{line} --dry-run")
    assert (preview["entries"], paid.json("verify")["entries"]) == ([], 7)
    receipt = paid.json(line)
    assert (receipt["entries"], receipt["changes"]) == ([8, 9], preview["changes"])
    assert {
        (each["character"], each["line"], each["was"], each["now"]) for each in receipt["changes"]
    } == {
        ("B", "Ratings", 12, 13),
        ("A", "Bell Curve", 0, 1),
        ("A", "Producer's Choice", 1, 0),
    }
    assert paid.standings("--known-at 7") == {"A": (14, 12), "B": (13, 12)}
    assert paid.standings("--known-at 8") == paid.standings() == {"A": (14, 13), "B": (14, 13)}


def test_the_first_number_is_followed_to_the_live_version_across_months(paid):
    paid("roll A 10 --on 2026-02-05 --note kept")
    for face, day in (
        (20, "--on 2026-03-05"),
        (30, ""),
        (40, "--on 2026-02-06"),
        (50, "--on 2026-04-01"),
    ):
        paid(f"roll A {face} --replaces 8 --reason again {day}")
        assert paid.dice() == {"P": (1, face)}
    assert paid.dice("--as-of 2026-03") == {}
    paid("void 9 --reason never")
    assert paid.dice() == {}
    assert "already void" in paid.refused("void 8 --reason twice")
    paid("roll A 60 --replaces 8 --reason 'it was rolled'")
    last = paid.json("log")["entries"][-1]
    found = (last["on"], last["note"], last["replaces"], paid.dice())
    assert found == ("2026-04-01", "kept", 8, {"P": (1, 60)})


def test_a_replacement_keeps_its_place_within_the_day(paid):
    paid.script("grant B 7 --reason gift\nbuy B ally X --resources 10", "--on 2026-02-01")
    paid("grant B 8 --replaces 8 --reason typo")
    assert [row["balance"] for row in paid.json("statement B")["rows"]] == [0, 13, 21, 1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("void 5", "needs a reason"),
        ("roll A 5 --on 2026-01-31", "Add --reason"),
        ("roll A 5 --on 2025-12-31", "Add --reason"),
        ("void 7 --reason r", "cannot be voided"),
        ("void 1 --reason r", "cannot be voided"),
        ("void 99 --reason r", "no entry 99"),
        ("void 0 --reason r", "no entry 0"),
        ("roll A 5 --replaces 4 --reason r", "of kind session"),
        ("month close 2026-02 --replaces 7 --reason r", "closes 2026-01"),
        ("void 4 --reason r", "entry 5 (rating"),
        ("void 5 --reason r", "entry 7 (close"),
        ("void 3 --reason r", "entry 4 (session"),
        ("character retire A --on 2026-01-09 --reason r", "entry 4 (session"),
        ("session add A --on 2026-01-20 --reason forgotten", "batch"),
        ("session add A --on 2025-12-20 --reason forgotten", "batch"),
    ],
)
def test_a_correction_that_cannot_stand_is_refused(paid, line, cause):
    assert cause in paid.refused(line)


def test_a_stunt_is_stranded_with_its_power(paid):
    paid.script(
        "story A power Cold 10 --reason gift\nstory A power 'Cold Air' 4 --reason gift\n"
        "stunt A Ice --power Cold --roll 5"
    )
    assert "entry 10 (stunt" in paid.refused("void 8 --reason r")
    paid("void 8 10 --reason r")
    assert paid.json("stunts")["stunts"] == []


def test_a_forgotten_session_in_a_month_closed_as_empty_is_paid(paid):
    paid.script(
        "session add B --on 2025-12-20\nrate B --session 2 --producer 3,3,3", "--reason forgotten"
    )
    # Ratings 12, less 1 for a lead of 12, and two awards.
    assert paid.payouts("2025-12") == {"B": 13}
    assert paid.payouts("2026-01", "bell_curve") == {"A": 2, "B": -1}
    assert paid.json("verify")["ok"]


def test_ratings_move_with_their_session(paid):
    paid("session add A B --on 2026-02-03 --replaces 4 --reason 'wrong month'")
    assert paid.payouts("2026-01") == {}
    assert paid.payouts("2026-02", "ratings") == {"A": 12, "B": 12}
    assert paid.json("verify")["ok"]


def test_a_rating_can_be_moved_to_a_session_that_was_recorded_after_it(paid):
    paid.script("session add A B\nrate A --peer 4,4,4\nsession add A B", "--on 2026-02-03")
    paid("rate A --session 3 --peer 4,4,4 --replaces 9 --reason 'wrong session'")
    assert [
        each["peers"] for each in paid.json("month show")["missing"] if each["character"] == "A"
    ] == [1, 0]


def test_a_session_number_is_never_used_again(paid):
    paid.script(
        "session add A --on 2026-02-03\nvoid 8 --reason never\nrate A --peer 3,3,3 --reason late"
    )
    assert paid.json("log --kind rating")["entries"][-1]["event"]["session"] == 1
    assert paid.event("session add A")["session"] == 3


def test_replacing_a_close_keeps_or_changes_its_draw(paid):
    paid("month close 2026-01 --replaces 7 --reason same")
    assert paid.payouts("2026-01") == {"A": 14, "B": 13}
    paid("month close 2026-01 --random-choice B --replaces 7 --reason misheard")
    assert paid.payouts("2026-01") == {"A": 13, "B": 14}


def test_voiding_a_commit_undoes_its_additions_replacements_and_voids(paid):
    paid("roll A 10 20")
    first = paid.script("roll A 30\nroll A 40 --replaces 8\nvoid 9", "--reason mess")["entries"][0]
    assert paid.dice() == {"P": (2, 70)}
    paid(f"void {first + 1} --commit --reason undo")
    assert paid.dice() == {"P": (2, 30)}
    paid.script("roll A 1", "--replaces 9 --reason redo")
    assert paid.dice() == {"P": (1, 1)}


def test_voiding_an_advance_reprices_the_next(paid):
    paid.script(
        "story A trait Agility 14 --reason r --on 2026-02-01\n"
        "buy A advance Agility --on 2026-02-02\nbuy A advance Agility --on 2026-03-02"
    )
    assert paid.standings()["A"][0] == 6
    paid("void 9 --reason never")
    assert (paid.standings()["A"][0], paid.json("sheet A")["traits"]["Agility"]) == (12, 15)


def test_a_spend_is_checked_on_its_own_date_and_every_later_one(paid):
    message = paid.refused("buy A ally X --resources 5 --on 2026-02-10")
    assert "the price is 15 and the balance on 2026-02-10 is 14. That is 1 short" in message
    paid.script(
        "buy A ally X --resources 4 --on 2026-02-10\ngrant A 50 --on 2026-03-01 --reason gift"
    )
    message = paid.refused("buy A contact Y --on 2026-02-01")
    assert "entry 8 on 2026-02-10 needs it too. That is 5 short" in message
    assert "1 short" in paid.refused("buy A ally X --resources 5 --replaces 8 --reason richer")


def test_a_quote_that_cannot_be_afforded_shows_the_price_and_the_shortfall(paid):
    quote = paid.json("buy A power Gills --rank 1 --dry-run")
    assert (quote["entries"], quote["cost"], quote["shortfall"]) == ([], 68, 54)


def test_a_clawback_leaves_a_debt_that_blocks_spending_until_it_is_earned_back(paid):
    paid.script("grant A 6 --reason gift\nbuy A ally X --resources 10", "--on 2026-02-01")
    assert paid.json("void 8 --reason mistake")["debts"] == paid.json("verify")["debts"] == {"A": 6}
    for view in "standings", "sheet A", "statement A":
        assert "in debt" in paid(view)
    assert "7 short" in paid.refused("roll A 50 --spend 1")
    paid.script("roll A 50\ngrant A -1 --reason fine\ngrant A 8 --reason gift\nroll A 50 --spend 1")
    assert paid.standings()["A"][0] == 0


def test_a_batch_checks_each_spend_as_it_was_typed(paid):
    assert "Line 2:" in paid.refused(
        "batch -", "buy A ally X --resources 0\nbuy A contact Y\nbuy A contact Z"
    )
    assert "Line 2:" in paid.refused(
        "batch -", "buy A ally X --resources 0\nbuy A contact Y --on 2026-02-01\nroll B 5"
    )
    paid.script("buy A contact Y\nbuy A contact Z\ngrant A -9 --reason fine")
    assert paid.standings()["A"][0] == -5


def test_the_opening_can_be_corrected(paid):
    paid("init Renamed --timezone asia/tokyo --replaces 1 --reason typo")
    assert "Renamed (plot, Asia/Tokyo)" in paid("log --kind opening")
    assert paid.json("verify")["ok"]


def test_later_lines_of_a_batch_see_its_corrections(paid):
    paid.script("character rename B X\nrules set ranks.default 9 --from 2026-02")
    script = """character rename A X --replaces 8
        character add A --player P --balance 1 --replaces 2
        grant X 5
        void 9
        character add C --player R"""
    paid.script(script, "--reason r")
    assert paid.standings() == {"X": (20, 17), "B": (13, 12), "C": (0, 0)}
    assert paid.json("sheet C")["traits"]["Agility"] == 6


def test_a_corrected_character_keeps_the_defaults_of_its_own_day(gm):
    gm.script("character add A --player P\ncharacter add B --player P --on 2026-01-01")
    gm("rules set ranks.default 9 --from 2026-02")
    gm.script(
        "character add A --player Q --replaces 2\ncharacter add B --player Q --replaces 3",
        "--reason r",
    )
    gm("character add C --player Q")
    assert [gm.json(f"sheet {who}")["traits"]["Agility"] for who in "ABC"] == [6, 6, 9]


def test_a_replaced_batch_and_a_replacement_in_a_batch_keep_their_dates(paid):
    paid.script("roll A 1\nroll A 2", "--on 2026-02-05")
    paid.script("roll A 3", "--replaces 8 --reason redo")
    paid.script("roll A 4 --replaces 12", "--on 2026-03-01 --reason redo")
    assert paid.dice("--as-of 2026-02-05") == {"P": (1, 4)}


def test_undoing_a_correction_never_overrides_a_later_one(paid):
    for line in "grant A 5", "grant A 6 --replaces 8", "void 8":
        paid(f"{line} --reason r")
    assert "corrected again since, by entry 10" in paid.refused("void 9 --commit --reason undo")


def test_a_rating_comes_back_to_where_its_session_now_is(paid):
    paid.script("session add A\nrate A --producer 3,3,3", "--on 2026-02-05")
    paid("void 9 --reason r")
    paid("session add A --on 2026-03-06 --replaces 8 --reason r")
    paid("void 10 --commit --reason undo")
    assert paid.payouts("2026-03", "ratings") == {"A": 12}


def test_later_attempts_follow_a_corrected_first_one(paid):
    paid.script(
        "grant A 20\nstory A power Cold 30\nstunt A 'Ice Brige' --power Flight --roll 5\n"
        "stunt A Ice --roll 70",
        "--reason r",
    )
    paid("stunt A 'Ice Bridge' --power Cold --roll 5 --replaces 10 --reason typo")
    paid("stunt A Ice --roll 6 --replaces 10 --reason typo")
    keys = "name", "power", "attempts", "successes"
    found = [[each[key] for key in keys] for each in paid.json("stunts")["stunts"]]
    assert found == [["Ice Bridge", "Cold", 2, 1]]
    paid("void 10 --reason never")
    found = [[each[key] for key in keys] for each in paid.json("stunts")["stunts"]]
    assert found == [["Ice Bridge", "Cold", 1, 0]]


def test_a_refusal_does_not_give_a_stored_score_away(paid):
    message = paid.refused("rules set ratings.producer_range 4,5 --from 2026-01 --reason r")
    assert "not what is stored" in message


def test_undoing_a_void_brings_a_session_back_before_its_ratings(paid):
    before = paid.payouts("2026-01", "ratings")
    first = paid.json("void 6 5 4 --reason slip")["entries"][0]
    paid(f"void {first} --commit --reason undo")
    assert paid.payouts("2026-01", "ratings") == before


def test_one_characters_debt_does_not_stop_anothers_earlier_spend(paid):
    paid.script("grant A 6 --reason gift\nbuy A ally X --resources 10", "--on 2026-02-05")
    paid("void 8 --reason mistake")
    assert paid.json("buy B contact Y --on 2026-02-01")["debts"] == {"A": 6}


def test_a_spend_that_was_repriced_is_not_checked_again(paid):
    paid.script("grant A 99 --reason gift\nbuy A contact X\nbuy A contact Y", "--on 2026-02-05")
    script = (
        "rules set friends.contact 60 --from 2026-02\nbuy B talent Art --teacher A --on 2026-02-01"
    )
    assert paid.script(script)["debts"] == {"A": 7}


def undo(gm, *numbers):
    return gm.json(f"void {' '.join(map(str, numbers))} --commit --reason undo")["entries"][0]


def random_choice(gm):
    return [
        who for who, lines in gm.payouts("2026-01", "lines").items() if "Random Choice" in lines
    ]


def test_undoing_a_void_brings_random_choice_back(paid):
    paid.script("session add B --on 2026-01-20\nrate B --producer 3,3,3", "--reason forgotten")
    before = paid.standings()
    void = paid.json("void 4 5 6 --reason slip")["entries"][0]
    assert random_choice(paid) == ["B"]
    # A restatement in between does not make the draw any more final.
    paid(f"roll B {'1 ' * 10} --on 2026-01-20 --reason late")
    undone = undo(paid, void)
    assert random_choice(paid) == ["A"]
    undo(paid, undo(paid, undone), 15)
    assert (paid.standings(), paid.json("verify")["ok"]) == (before, True)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_draws_are_undone_in_either_order(gm, order):
    nights = "".join(
        f"character add {who} --player {who}\nsession add {who}\nrate {who} --producer 3,3,3\n"
        for who in "ABC"
    )
    gm.script(f"{nights}month close 2026-01 --random-choice A", "--on 2026-01-10")
    voids = []
    for _ in order:
        session = 3 + 3 * "ABC".index(*random_choice(gm))
        voids.append(gm.json(f"void {session} {session + 1} --reason slip")["entries"][0])
    for index in order:
        undo(gm, voids[index])
    assert random_choice(gm) == ["A"]


def test_an_undo_leaves_a_winner_who_was_named_since(paid):
    script = "character add C --player R\nsession add B C\nrate B --producer 3,3,3"
    paid.script(f"{script}\nrate C --producer 3,3,3", "--on 2026-01-20 --reason forgotten")
    void = paid.json("void 4 5 6 --reason slip")["entries"][0]
    [named] = {"B", "C"} - {*random_choice(paid)}
    paid(f"month close 2026-01 --random-choice {named} --replaces 7 --reason 'rolled again'")
    undo(paid, void)
    assert random_choice(paid) == [named]


@pytest.mark.parametrize("at_once", [True, False])
def test_two_corrections_in_a_row_can_both_be_undone(paid, at_once):
    for line in "grant A 5", "grant A 6 --replaces 8", "grant A 7 --replaces 8 --on 2026-02-01":
        paid(f"{line} --reason r")
    for numbers in [(9, 10)] if at_once else [(10,), (9,)]:
        undo(paid, *numbers)
    assert paid.standings()["A"] == (19, 17)
    assert "left to void" in paid.refused("void 9 --commit --reason undo")


def test_an_undo_brings_back_a_purchase_that_stood_in_debt(paid):
    paid.script("grant A 6 --reason gift\nbuy A ally X --resources 10", "--on 2026-02-01")
    paid("void 8 --reason mistake")
    undo(paid, paid.json("void 9 --reason slip")["entries"][0])
    assert paid.standings()["A"][0] == -6


def test_a_session_that_comes_back_to_a_month_since_closed_is_paid(paid):
    paid.script("session add B\nrate B --producer 3,3,3", "--on 2026-02-05")
    void = undo(paid, 8)
    paid("month close 2026-03")
    undo(paid, void)
    assert paid.payouts("2026-02", "ratings") == {"B": 12}


@pytest.mark.parametrize(
    "taken_back", ["grant A -1", "void {earned}", "grant B 1 --replaces {earned}"]
)
def test_a_long_batch_of_spends_and_fines_is_decided_in_one_walk(gm, monkeypatch, taken_back):
    walks, walk = [], settle.walk
    monkeypatch.setattr(settle, "walk", lambda *given: walks.append(1) or walk(*given))
    gm.script("character add A --player P\ncharacter add B --player Q")
    rounds = "".join(
        f"grant A 1\nroll A 50 --spend 1\n{taken_back.format(earned=4 + 4 * n)}\ngrant A 1\n"
        for n in range(200)
    )
    walks.clear()
    assert "Line 801:" in gm.refused(
        "batch - --reason r", f"{rounds}roll A 50 --spend 1\n{rounds[:10]}"
    )
    assert len(walks) == 2
    gm.script(rounds, "--reason r")
    assert (gm.standings()["A"][0], len(walks)) == (0, 3)


def test_a_later_line_that_restates_a_payout_does_not_undo_the_spends_before_it(paid):
    spends = "roll A 50 --spend 1\n" * 14
    lowered = "rate A --producer 2,2,2 --replaces 5 --reason typo\n"
    assert "Line 14:" in paid.refused("batch -", lowered + spends)
    assert paid.script(spends + lowered)["debts"] == {"A": 2}
