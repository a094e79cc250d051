"""All four games, played through their pages."""

import pytest

from tests.running import quick_for
from tests.web.playing import CASTS, NIGHTS, crawl, ready, send, went_through


@pytest.mark.parametrize("game", quick_for(["excelsior"], NIGHTS))
def test_every_form_does_its_job_and_every_link_leads_somewhere(play, game):
    table = play(game)
    for step in NIGHTS[game]:
        sending, before = table.ready(step), table.stored()
        page = table[step.seat].post(*sending)
        assert went_through(page), (step, page.text)
        assert table.stored() != before, step
        added = table.stored()[0] - before[0]
        rows = table.gm.json(f"log --last {added}")["entries"] if added else []
        assert bool(rows) == bool(step.writes), step
        assert step.writes in " ".join(f"{row['description']} {row['reason']}" for row in rows)
        signed = {row["author"] for row in rows} - {"the ballot box"}
        assert signed <= {step.seat}, step
    before, alike = table.stored(), range(7, 69) if game == "plot" else ()
    # The long sample repeats itself: these entries are of kinds that later ones have too.
    skipped = [f"/entries/{number}" for number in alike]
    for seat in "Ana", "GM":
        pages = {str(page.response.url): page.status for page in crawl(table[seat], skipped)}
        assert len(pages) > 30
        assert {address: status for address, status in pages.items() if status != 200} == {}
    assert table.stored() == before
    assert table.gm.json("verify")["ok"]


@pytest.mark.parametrize("game", ["plot", "plops", "astrocross"])
def test_a_house_rule_makes_an_advance_wait_for_the_gm(play, game):
    table = play(game)
    gm, [advance] = table.gm, [each for each in NIGHTS[game] if each.form.startswith("advance")]
    gm("rules set requests.advances true --from 2026-04")
    gm(f"grant {CASTS[game].split()[0]} 50 --reason Savings")
    if game == "plops":
        gm("episode end")
    before = gm.standings()
    send(table["Ana"], table.address(advance))
    [request] = gm.json("inbox")["open"]
    assert gm.standings() == before
    assert went_through(table["GM"].get("/").press("Approve"))
    name, price = request["character"], sum(line["amount"] for line in request["price"])
    assert 0 < price == before[name][0] - gm.standings()[name][0]
    assert gm.json("inbox")["open"] == []
    assert gm.json("verify")["ok"]


def test_a_ruling_corrects_a_die_or_strikes_out_a_rating_and_stays_with_its_dispute(play):
    table = play()
    for entry, answers in (79, {"die": "6"}), (75, {"strike": "1"}):
        send(table["Ana"], f"/do/dispute?character=2&entry={entry}", text="That is not so")
        number = table.stored()[0]
        send(table["GM"], f"/do/settle?number={number}", reason=f"Ruling {entry}", **answers)
        assert entry in [each.replaces for each in table.entries(number)]
        text = table["Ana"].get(f"/entries/{number}").text
        assert "That is not so" in text
        assert f"Ruling {entry}" in text
    assert table.gm.json("verify")["ok"]


def test_a_player_sees_the_fight_and_only_the_gm_sees_the_foe(play):
    table = play("excelsior")
    ratings = {"others": "2", "power": "Wormtongue 13", "note": "Fears salt"}
    send(table["GM"], "/do/foe", name="Imp", **ratings)
    imp = table.stored()[0]
    hit = {"power": "Lightning", "dice": "6 1 1 1 1 1", "null": "2"}
    send(table["Ana"], f"/do/attack?character=2&target={imp}", **hit)
    for seat in "Ana", "Sam", "GM":
        assert "8 wounds, down" in table[seat].get("/").text
    assert "Health: -2 of 6" in table["GM"].get("/").text
    assert "Wormtongue 13" in table["GM"].get(f"/do/condition?character={imp}").text
    pages = [page.response.text for seat in ("Ana", "Sam") for page in crawl(table[seat])]
    assert not any(each in page for page in pages for each in ("Wormtongue", "Fears", "-2 of 6"))
    for form in "roll", "attack":
        assert table["Ana"].get(f"/do/{form}?character={imp}").status == 403
    # She cannot turn on another's character, or take the foe's armour off.
    address, fields = ready(table["Ana"], f"/do/attack?character=2&target={imp}", **hit)
    assert table["Ana"].post(address, fields | {"target": "3"}).status == 409
    probe = table["Ana"].post(address, fields | {"dice": "1 1"})
    assert ("Ask the GM" in probe.text, "6d6" in probe.text) == (True, False)
    for ruling in {"armour": "0"}, {"defence": "W"}:
        assert table["Ana"].post(address, fields | ruling).status == 403
    assert went_through(table["Ana"].post(address, fields))
