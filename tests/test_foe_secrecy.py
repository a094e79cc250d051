"""A foe's ratings reach nobody but the GM, and the players can still check the book."""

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
        "log",
        "log --json",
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
    private = (fought("log --ballots") + fought("export -")).lower()
    assert all(each in private for each in SECRETS)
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
        (b'"dice":[6]', b'"dice":[6,1],"pool_now":1', True),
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
