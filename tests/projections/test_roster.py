from datetime import date

from plotledger.ledger import Ledger


def campaign(gm):
    with Ledger(gm.location) as ledger:
        return ledger.read().campaign


def test_a_character_has_had_names_and_players_from_their_dates(gm):
    gm("character add A --player P --on 2026-01-10")
    gm.script("character handover A --player Q\ncharacter rename A B", "--on 2026-02-01")
    character = campaign(gm).characters[2]
    days = date(2026, 1, 9), date(2026, 1, 10), date(2026, 1, 31), date(2026, 2, 1)
    assert list(map(character.player_on, days)) == [None, "P", "P", "Q"]
    assert (character.joined, character.former_names) == (days[1], ["A"])


def test_a_voided_rename_frees_its_name_within_the_same_batch(gm):
    gm.script("character add A --player P\ncharacter rename A Bee")
    assert "no character called" in gm.refused("batch -", "void 3 --reason slip\nroll Bee 5")


def test_sessions_open_their_months_once_each(gm):
    gm("character add A --player P")
    days = "2026-03-01", "2026-01-05", "2026-03-02", "2026-01-20"
    gm.script("\n".join(f"session add A --on {day}" for day in days))
    found = campaign(gm)
    assert (found.first_session, found.open_months) == (date(2026, 1, 5), ["2026-01", "2026-03"])
    assert found.characters[2].last_session == (date(2026, 3, 2), 3)
