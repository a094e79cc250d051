"""Nothing is lost or repeated, on either store."""

import re
import secrets
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from plotledger.ledger import Ledger, StoreFault, refusals, table
from plotledger.ledger.store.announced import AnnouncedPosition
from plotledger.ledger.store.lock_file import lock_file
from plotledger.ledger.table.announcing import announcer
from plotledger.ledger.table.announcing.messages import NOTICE
from tests import tampering
from tests.discord import Discord, accept, hang, reply
from tests.running import GM, PLOTLEDGER


@pytest.fixture
def stored(location, discord):
    """The sample campaign on each store, with its first seal posted."""
    discord.news(gm := GM(location).sample())
    return gm


def correct(gm, *dice):
    return [gm.json(f"roll Nova {die} --replaces 32 --reason Slip")["seal"] for die in dice]


def seals(posts):
    return re.findall(r"(?m)^Seal: (.*)", "\n".join(posts))


def test_a_new_webhook_goes_on_where_a_deleted_one_stopped(stored, discord):
    wanted = correct(stored, 1, 2, 3)
    discord.next = [accept, reply(404)]
    result = stored.run(f"announce --webhook {discord.url}")
    assert (result.exit_code, "Posted 1 message." in result.stdout) == (1, True)
    with Discord() as other:
        assert seals(discord.posts[1:] + other.news(stored)) == wanted


def test_what_happens_after_a_first_post_that_failed_is_not_lost(location, discord):
    gm = GM(location).sample()
    first, discord.next = gm.json("verify")["seal"], [reply(500)]
    assert gm.run(f"announce --webhook {discord.url}").exit_code == 1
    later = correct(gm, 1)
    assert seals(discord.news(gm)) == [first, *later]


def test_a_long_post_goes_on_from_the_message_that_failed(stored, discord):
    stored(f"dispute open Nova --entry 32 --text '{'why ' * 999}'")
    stored(f"dispute settle 91 --reason '{'since ' * 666}'")
    wanted = [each["content"] for each in stored.json("announce --dry-run")["messages"]]
    discord.next = [accept, accept, reply(500)]
    assert stored.run(f"announce --webhook {discord.url}").exit_code == 1
    discord.news(stored)
    assert discord.posts[1:] == wanted
    assert [" ".join(wanted).count(word) for word in ("why", "since")] == [999, 666]


def test_a_refused_message_gives_way_to_a_notice_with_its_seal(stored, discord):
    wanted, discord.next = correct(stored, 1, 2), [reply(400)]
    [refused, later] = [each["content"] for each in stored.json("announce --dry-run")["messages"]]
    result = stored.run(f"announce --webhook {discord.url}")
    assert discord.posts[1:] == [f"{NOTICE}\nSeal: {wanted[0]}", later]
    assert (result.exit_code, refused in result.stderr) == (1, True)
    assert "yourself" not in result.stderr
    assert discord.news(stored) == []


def test_a_seal_that_discord_refuses_is_handed_to_the_gm(begun, discord):
    wanted, discord.next = correct(begun, 1, 2), [reply(400)] * 2
    result = begun.run(f"announce --webhook {discord.url}")
    assert (discord.posts[1], seals(discord.posts[2:])) == (NOTICE, wanted[1:])
    assert "post that yourself" in result.stderr
    assert (result.exit_code, seals([result.stderr])) == (1, wanted[:1])


def test_a_refused_part_of_a_long_post_leaves_the_other_parts(begun, discord):
    begun(f"dispute open Nova --entry 32 --text '{'why ' * 999}'")
    begun("dispute settle 91 --reason Because")
    wanted = [each["content"] for each in begun.json("announce --dry-run")["messages"]]
    discord.next = [reply(400)]
    result = begun.run(f"announce --webhook {discord.url}")
    assert discord.posts[1:] == [NOTICE, *wanted[1:]]
    assert (wanted[0] in result.stderr, "yourself" in result.stderr) == (True, False)


@pytest.mark.parametrize("statuses", [(400, 400, 400), (400, 500), (400, 400, 404)])
def test_a_message_waits_if_its_notice_fails_too(begun, discord, statuses):
    correct(begun, 1, 2)
    wanted = [each["content"] for each in begun.json("announce --dry-run")["messages"]]
    discord.next = list(map(reply, statuses))
    assert "Nothing is lost" in begun.refused(f"announce --webhook {discord.url}")
    assert discord.news(begun) == wanted


def test_a_page_may_end_inside_a_commit(begun, discord, monkeypatch):
    wanted = correct(begun, 19, 91)
    whole = [each["content"] for each in begun.json("announce --dry-run")["messages"]]
    monkeypatch.setattr(announcer, "CHUNK", 2)
    assert (discord.news(begun), seals(whole)) == (whole, wanted)


def test_much_plain_play_is_read_only_once(begun, discord, monkeypatch):
    monkeypatch.setattr(announcer, "MOST_READ_AGAIN", 2)
    begun.script("roll Nova 5\n" * 3)
    assert discord.news(begun) == []
    assert (93,) in tampering.sql(begun.location, "SELECT notification_id FROM tracking")


def test_one_program_posts_at_a_time_and_a_kill_loses_nothing(stored, discord, monkeypatch):
    monkeypatch.setattr(announcer, "LOCK_SECONDS", 0)
    wanted, discord.next = correct(stored, 1, 2), [accept, hang]
    words = [PLOTLEDGER, "--ledger", stored.location, "announce", "--webhook", discord.url]
    with subprocess.Popen(words) as first:
        try:
            discord.wait_until(lambda: len(discord.requests) == 3)
            assert "Another program" in stored.refused(f"announce --webhook {discord.url}")
            wanted += correct(stored, 3)
        finally:
            first.kill()
    monkeypatch.setattr(announcer, "LOCK_SECONDS", 10)
    discord.news(stored)
    assert seals(discord.posts[1:]) == wanted


def test_the_lock_has_one_holder_though_its_file_comes_and_goes():
    def take(_):
        with lock_file(Path("lock")) as is_ours:
            if is_ours:
                Path("held").mkdir()
                Path("held").rmdir()
            return is_ours

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(take, range(2000))) > 0


@pytest.mark.parametrize("is_refused", [False, True])
def test_a_post_that_could_not_be_recorded_is_not_posted_again(
    gm, discord, monkeypatch, is_refused
):
    def fail(*_):
        raise StoreFault("The disk is full.")

    poster, discord.next = table.Announcer(table.Webhook(discord.url)), [reply(400)] * is_refused
    with Ledger(gm.location) as ledger:
        with monkeypatch.context() as patch, pytest.raises(refusals.PostNotRecorded):
            patch.setattr(AnnouncedPosition, "record_entry", fail)
            list(poster.post_new(ledger))
        [message] = poster.post_new(ledger)
    assert (len(discord.posts), discord.news(gm), bool(message.refused)) == (1, [], is_refused)


def test_a_restored_export_starts_again_with_its_latest_seal(begun, discord, location):
    [*_, latest] = correct(begun, 1, 2)
    restored = GM(location.replace("campaign.ledger", "restored.ledger"))
    restored("restore -", begun("export -"))
    assert seals(discord.news(restored)) == [latest]


def test_a_position_beyond_the_end_hides_nothing(begun, discord):
    tampering.sql(begun.location, "UPDATE tracking SET notification_id = 500")
    assert len(discord.news(begun)) == 1
    assert correct(begun, 1) == seals(discord.news(begun))


def test_a_format_1_file_keeps_its_format_and_stays_one_file(discord, tmp_path):
    shutil.copy(Path(__file__).parent.parent / "format1/plot.ledger", "old.ledger")
    gm = GM("old.ledger")
    before = gm("export -")
    assert (len(discord.news(gm)), gm("export -")) == (1, before)
    marks = [tampering.sql("old.ledger", f"PRAGMA {n}") for n in ("user_version", "journal_mode")]
    assert marks == [[(1,)], [("delete",)]]
    assert [each.name for each in tmp_path.glob("old*")] == ["old.ledger"]


def test_a_file_that_cannot_keep_a_position_is_refused_before_posting(sample, discord):
    sample("publish site")
    Path(sample.location).chmod(0o400)
    for gm in sample, GM("site/players.ledger"):
        assert "read-only" in gm.refused(f"announce --webhook {discord.url}")
    assert "1 message would be posted" in sample(f"announce --dry-run --webhook {discord.url}")
    assert discord.requests == []


def test_a_lock_that_cannot_be_made_is_refused_before_posting(gm, discord):
    Path(f"{gm.location}-announcing").mkdir()
    assert "Check its folder" in gm.refused(f"announce --webhook {discord.url}")
    assert discord.requests == []


def as_role(url, rights):
    psycopg, role = pytest.importorskip("psycopg"), f"role_{secrets.token_hex(4)}"
    with psycopg.connect(url.partition("?")[0]) as connection:
        connection.execute(f"CREATE ROLE {role} LOGIN PASSWORD 'hush'")
        connection.execute(f"GRANT {rights} ON plotledger_entries TO {role}")
    return GM(re.sub(r"//[^@]*@", f"//{role}:hush@", url))


def test_each_campaign_of_a_database_has_its_own_position(postgres, discord):
    first, second = GM(postgres).sample(), GM(f"{postgres}-2").start()
    assert [len(discord.news(gm)) for gm in (first, second, first, second)] == [1, 1, 0, 0]


def test_a_writer_needs_no_new_grant_and_others_are_refused_before_posting(postgres, discord):
    GM(postgres).sample()
    writer, auditor = as_role(postgres, "SELECT, INSERT"), as_role(postgres, "SELECT")
    standby = GM(f"{postgres}&options=-c%20default_transaction_read_only%3Don")
    assert "Only someone who can write" in auditor.refused(f"announce --webhook {discord.url}")
    assert "read-only" in standby.refused(f"announce --webhook {discord.url}")
    assert (len(discord.requests), len(discord.news(writer))) == (0, 1)
    assert correct(writer, 1) == seals(discord.news(writer))


def test_an_older_database_gains_the_table_and_forgets_a_removed_campaign(postgres, discord):
    psycopg = pytest.importorskip("psycopg")
    server, name = postgres.partition("?")[0], f"scratch_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            gm = GM(f"{server.rpartition('/')[0]}/{name}").start()
            with psycopg.connect(gm.location, autocommit=True) as old:
                old.execute("DROP TABLE plotledger_tracking")
                old.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
                writer = as_role(gm.location, "SELECT, INSERT")
                assert "permission denied" in writer.refused(f"announce --webhook {discord.url}")
                assert (len(discord.requests), len(discord.news(gm))) == (0, 1)
                old.execute("SET session_replication_role = replica")
                old.execute("DELETE FROM plotledger_entries")
            [post] = discord.news(gm.sample())
            assert "seal so far" in post
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
