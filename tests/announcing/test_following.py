"""Announcing while the site is served."""

import signal
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import httpx
import pytest

from plotledger.ledger import Ledger, refusals, table
from plotledger.ledger.table.announcing import follower
from tests.discord import accept, hang, reply
from tests.running import GM, PLOTLEDGER, unix_only

CORRECTION = "roll Nova 19 --replaces 32 --reason Slip"


@contextmanager
def following(gm, discord):
    told = SimpleQueue()
    with table.Follower(partial(Ledger, gm.location), table.Webhook(discord.url), told.put):
        yield partial(told.get, timeout=60)
    assert told.empty()


@contextmanager
def serving(*words):
    """Yields the process once its site answers. Ctrl-C then has to end it quietly."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([PLOTLEDGER, *words, "--port", "0"], **pipes) as server:
        try:
            server.url = server.stdout.readline().split()[-1]
            assert httpx.get(server.url, trust_env=False, timeout=60).status_code == 403
            yield server
        finally:
            server.send_signal(signal.SIGINT)
            _, errors = server.communicate(timeout=60)
    assert (server.returncode, errors) == (0, "")


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(follower, "POLL_SECONDS", 0.01)


def test_an_outage_is_told_once_for_each_cause_and_then_made_up_for(location, discord):
    gm, discord.next = GM(location).sample(), [reply(status) for status in (500, 500, 502, 500)]
    with following(gm, discord) as told:
        assert [told().status, told().status, told()] == [500, 502, None]
        seal = gm.json(CORRECTION)["seal"]
        discord.wait_until(lambda: len(discord.posts) == 2)
    assert discord.posts[1].endswith(seal)


def test_a_deleted_webhook_is_not_called_again(gm, discord):
    discord.next = [reply(404)]
    with following(gm, discord) as told:
        assert isinstance(told(), refusals.WebhookGone)
    assert len(discord.requests) == 1


def test_a_message_that_discord_refuses_is_told_of_and_holds_nothing_up(begun, discord):
    seals, discord.next = [begun.json(CORRECTION)["seal"]], [reply(400)]
    with following(begun, discord) as told:
        assert isinstance(told(), refusals.PostReplaced)
        seals.append(begun.json("roll Nova 20 --replaces 32 --reason Slip")["seal"])
        discord.wait_until(lambda: len(discord.posts) == 3)
    assert [post.split()[-1] for post in discord.posts[1:]] == seals


@unix_only
def test_it_follows_a_file_that_is_replaced(sample, discord):
    GM("restored.ledger")("restore -", sample("export -"))
    seal = GM("restored.ledger").json(CORRECTION)["seal"]
    discord.next = [reply(500)]
    with following(sample, discord) as told:
        assert [told().status, told()] == [500, None]
        Path("restored.ledger").replace(sample.location)
        assert ("replaced" in str(told()), told()) == (True, None)
    assert discord.posts[-1].endswith(seal)


@pytest.mark.slow
@unix_only
def test_serve_posts_what_the_command_line_writes_and_a_hung_post_holds_nothing_up(
    sample, discord, monkeypatch
):
    monkeypatch.setenv("PLOTLEDGER_WEBHOOK", discord.url)
    discord.next = [accept, reply(503), hang]
    with serving("serve") as server:
        discord.wait_until(lambda: discord.posts)
        seal = sample.json(CORRECTION)["seal"]
        assert "held up" in server.stderr.readline()
        discord.wait_until(lambda: len(discord.requests) == 3)
        sample("roll Nova 5")
        assert httpx.get(server.url, trust_env=False).status_code == 403
    [post] = discord.news(sample)
    assert post.endswith(seal)


@unix_only
def test_serve_shows_a_refused_message_in_its_terminal(begun, discord):
    seal, discord.next = begun.json(CORRECTION)["seal"], [reply(400)]
    with serving("serve", "--webhook", discord.url) as server:
        assert server.stderr.readline().startswith("Discord refused a message about entry 93")
        assert f"Seal: {seal}\n" in server.stderr


@unix_only
def test_the_demo_leaves_a_real_campaigns_webhook_alone(discord, monkeypatch):
    monkeypatch.setenv("PLOTLEDGER_WEBHOOK", discord.url)
    with serving("demo", "--serve"):
        pass
    assert discord.requests == []
