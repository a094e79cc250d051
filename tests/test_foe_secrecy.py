"""A foe's ratings reach nobody but the GM, and the players can still check the book."""

from hashlib import sha256
from pathlib import Path

import pytest

from tests import published, tampering
from tests.check_export import check
from tests.running import GM

# No command uses the rating called Wormtongue, so nothing may ever name it.
FIGHTS = {
    "excelsior": """character add Ash --player Ana --attribute Combatives=1 --attribute Strength=9
        session add Ash
        foe add Imp --others 2 --power Wormtongue=13
        initiative
        attack Ash Imp --trait Combatives --with Strength --dice 6 --null 2
        damage Imp 3
        heal Imp 1
        roll Imp --trait Willpower --with Strength --against 1 --dice 6,1,1,1 --null 2""",
    "plops": """character add Ash --player Ana
        session add Ash
        foe add Imp --talent Wormtongue=13 --skill Biting=2
        roll Imp --skill Biting
        roll Ash --against Imp""",
    "astrocross": """character add Ash --player Ana
        session add Ash
        foe add Imp --trait AGI=77 --trait STR=77 --trait END=77 --power Wormtongue=13
        initiative
        exhaustion Imp Fail
        action Ash shoots Cyan --against Imp""",
}
SECRETS = ("wormtongue", "fears salt", "really has")


@pytest.fixture(params=FIGHTS)
def fought(request, location):
    gm = GM(location).start(request.param)
    gm.said = gm("batch -", FIGHTS[request.param])
    gm.said += gm("foe add --note 'Fears salt' --replaces 4 --reason 'He really has 13' --json")
    return gm


def test_nothing_public_has_a_rating_a_note_or_a_reason(fought, tmp_path):
    fought("publish site")
    asked = (
        "replay " + fought.json("log --kind foe")["entries"][0]["on"][:7],
        "order --chat",
        "order --json",
        "standings",
        "export - --format csv",
    )
    shown = "".join([fought.said, *map(fought, asked)]) + published.everything().decode("latin-1")
    caches = (each.read_bytes() for each in tmp_path.glob("cache/*-players/*"))
    shown += b"".join(caches).decode("latin-1")
    assert "Imp entered the fight" in shown
    assert [each for each in SECRETS if each in shown.lower()] == []
    assert "Active 78" not in shown
    assert "is a foe" in fought.refused("sheet Imp --chat")
    assert [each for each in SECRETS if each in fought("log --json").lower()] == ["really has"]
    assert all(each in fought("log --ballots").lower() for each in SECRETS[:2])
    assert "Wormtongue 13" in fought("foe show")


def test_the_players_copy_verifies_to_the_same_seal_and_has_the_same_fight(fought):
    seal = fought.json("publish site")["seal"]
    players = GM("site/players.ledger")
    verdict = players.json(f"verify --seal {seal}")
    assert (verdict["ok"], "foes' ratings" in verdict["unchecked"]) == (True, True)
    assert check("site/players.jsonl") == seal
    assert players.json("order")["turns"] == fought.json("order")["turns"]
    assert "withheld" in players("foe show")


def test_a_backup_keeps_the_ratings(fought):
    GM("copy")("restore -", fought("export -"))
    assert GM("copy").json("foe show") == fought.json("foe show")


@pytest.fixture
def excelsior(blank):
    blank.start("excelsior").script(FIGHTS["excelsior"])
    return blank


def test_a_foe_cannot_be_changed_behind_the_seal(excelsior):
    tampering.edit(excelsior.location, 4, b'"value":13', b'"value":14')
    assert "do not match their digest" in excelsior.run("verify").output


@pytest.mark.parametrize(
    ("old", "new", "players_see_it"),
    [
        (b'"damage":9', b'"damage":8', False),
        (b'"dice":[6]', b'"dice":[5]', True),
        (b'"dice":[6]', b'"dice":[6,1]', True),
        (b'"dice":[6]', b'"dice":[6,1],"old_pool":true', True),
    ],
)
def test_a_forged_attack_fails_for_whoever_can_tell(excelsior, old, new, players_see_it):
    excelsior("publish site")
    for path, fails in (excelsior.location, True), ("site/players.ledger", players_see_it):
        Path(path).chmod(0o600)
        tampering.edit(path, 6, old, new)
        tampering.rehash(path)
        assert GM(path).run("verify").exit_code == fails


def test_a_script_with_other_ratings_is_another_script(blank):
    blank.start("plops").script("character add Ash --player Ana\nsession add Ash")
    script = "foe add Imp --core {}\nfoe remove Imp"
    blank.script(script.format(2))
    assert "already in the book" in blank.refused("batch - --reason again", script.format(2))
    assert blank.script(script.format(3))["entries"] == [6, 7]


def test_correcting_a_foe_or_his_script_publishes_no_new_rating(blank):
    blank.start("plops").script("character add Ash --player Ana\nsession add Ash")
    script = "foe add Imp --core {}\nroll Imp --dice {}\ngrant Ash 1 --reason 'A tip'"
    blank.script(script.format(2, "1,1"))
    said = blank("foe add --core 77 --replaces 4 --reason 'Really has 77'")
    assert ("thrown from the old pool" in said, "77" in said) == (True, False)
    blank("undo")
    blank.script(script.format(1, "1"), "--replaces 4 --reason 'Really has 1'")
    blank("publish site")
    assert b"Really has" not in published.everything()
    assert "A tip" in GM("site/players.ledger")("statement Ash")


def test_the_order_for_the_chat_does_not_place_a_foe_by_his_ratings(blank):
    blank.start("astrocross").script(
        "character add Ash --player Ana --trait AGI=1\nsession add Ash"
    )
    blank("foe add Imp --trait AGI=9")
    first = [blank.json(f"order {each}")["turns"][0]["character"] for each in ("", "--chat")]
    assert first == ["Imp", "Ash"]


@pytest.mark.parametrize(
    ("game", "ratings", "old", "new"),
    [
        ("plops", "", b"Core Dice", b"Corn Dice"),
        ("plops", "--stat Wits=1", b'"stat"', b'"bogus"'),
        ("astrocross", "--power Jets=1", b'"power"', b'"bogus"'),
        ("astrocross", "--power Jets=1:running=1", b"running", b"flying"),
    ],
)
def test_a_forged_foe_is_damage_and_no_bug(blank, game, ratings, old, new):
    blank.start(game).script(f"character add A --player P\nsession add A\nfoe add Imp {ratings}")
    digests = [sha256(tampering.state(blank.location, 4).rpartition(b"\n")[2]).hexdigest()]
    tampering.edit(blank.location, 4, old, new)
    digests += [sha256(tampering.state(blank.location, 4).rpartition(b"\n")[2]).hexdigest()]
    tampering.edit(blank.location, 4, *map(str.encode, digests))
    tampering.rehash(blank.location)
    assert "FAILED at entry 4" in blank.run("verify").output
    assert "bug" not in blank.run("order").output
