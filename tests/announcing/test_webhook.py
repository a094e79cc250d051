"""The request, and each way in which it can fail."""

import os
import socket
from types import SimpleNamespace

import pytest

from plotledger.ledger import VERSION, refusals, table
from plotledger.ledger.table.announcing import webhook
from tests.discord import TOKEN, drip, hang, reply


@pytest.fixture
def waits(monkeypatch):
    """The pauses that were taken, on a clock that moves only in them."""
    taken = []
    clock = SimpleNamespace(monotonic=lambda: sum(taken), sleep=taken.append)
    monkeypatch.setattr(webhook, "time", clock)
    return taken


def test_the_request_waits_for_confirmation_and_pings_nobody(discord):
    table.Webhook(f" {discord.url}?thread_id=77&wait=false\n").post("Hello")
    [request] = discord.requests
    assert request.path == f"/api/webhooks/123/{TOKEN}?thread_id=77&wait=true"
    assert request.message == {"content": "Hello", "allowed_mentions": {"parse": []}, "flags": 4}
    assert request.headers["User-Agent"] == f"DiscordBot (plotledger, {VERSION})"
    assert request.headers["Content-Type"] == "application/json"


@pytest.mark.parametrize(
    ("answer", "pause"),
    [
        (reply(429, {"retry_after": 2.5}), 2.5),
        (reply(429, {"retry_after": 2.5}, Retry_After=3), 3),
        (reply(429, ["no object"], Retry_After=7), 7),
        (reply(429, {"retry_after": -1}, Retry_After="nan"), 1),
    ],
)
def test_a_rate_limit_is_waited_out(discord, waits, answer, pause):
    discord.next = [answer]
    table.Webhook(discord.url).post("Hello")
    assert (waits, discord.posts) == ([0, pause], ["Hello"])


def test_a_limit_that_is_used_up_holds_the_next_message_back(discord, waits):
    discord.next = [reply(200, X_RateLimit_Remaining=0, X_RateLimit_Reset_After=1.5)]
    hook = table.Webhook(discord.url)
    hook.post("One")
    hook.post("Two")
    assert waits == [0, 1.5]


@pytest.mark.parametrize(("pause", "requests"), [(3600, 1), (25, 3), (0.001, 10)])
def test_waiting_has_an_end(discord, waits, pause, requests):
    discord.next = [reply(429, {"retry_after": pause})] * 20
    with pytest.raises(refusals.Throttled):
        table.Webhook(discord.url).post("Hello")
    assert (len(discord.requests), sum(waits) <= 60) == (requests, True)


def test_nothing_is_sent_until_a_long_limit_is_over(discord, waits):
    discord.next, hook = [reply(429, {"retry_after": 3600})], table.Webhook(discord.url)
    for _ in range(2):
        with pytest.raises(refusals.Throttled):
            hook.post("Hello")
    waits.append(3600)
    hook.post("Hello")
    assert len(discord.requests) == 2


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (reply(401), "no such webhook (401)"),
        (reply(404), "no such webhook (404)"),
        (reply(403), "refused a message (403)"),
        (reply(503), "trouble (503)"),
        (reply(307, Location="/elsewhere"), "redirect (307)"),
        (reply(302, Location="/elsewhere"), "redirect (302)"),
        (reply(200, Content_Type="text/html"), "a page"),
        (reply(429, {"retry_after": 3600}), "3,600 seconds"),
        (lambda request: request.wfile.write(request.path.encode()), "no proper answer"),
        (lambda _: None, "no proper answer"),
        (hang, "no answer in"),
        (drip, "no answer in"),
    ],
)
def test_a_failure_is_named_without_the_url_and_loses_nothing(
    gm, discord, monkeypatch, answer, said
):
    discord.next = [answer]
    with monkeypatch.context() as patch:
        if answer in (hang, drip):
            patch.setattr(webhook, "DEADLINE_SECONDS", 0.2)
        result = gm.run(f"announce --json --webhook {discord.url}")
    discord.wait_until(lambda: len(discord.requests) == 1)
    assert (result.exit_code, said in result.stderr) == (1, True), result.stderr
    assert TOKEN not in result.output
    assert len(discord.news(gm)) == 1


def test_a_refused_connection_is_named(begun):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        begun("roll Nova 19 --replaces 32 --reason Slip")
        said = begun.refused(
            f"announce --webhook http://127.0.0.1:{unused.getsockname()[1]}/{TOKEN}"
        )
    assert "refused" in said and TOKEN not in said


@pytest.mark.parametrize(
    "start",
    [
        "",
        "ftp://127.0.0.1",
        "https://",
        "https://[::1",
        "https://a..b",
        "http://chat.invalid",
        "http://127.0.0.1:x",
        "http://127.0.0.1:1/a b",
        "http://127.0.0.1:1/é",
        "http://a@[::1]",
    ],
)
def test_a_bad_url_is_refused_before_any_request(start):
    with pytest.raises(refusals.NotAWebhook) as refused:
        table.Webhook(f"{start}/{TOKEN}")
    assert refused.value.__context__ is None


def test_the_url_is_in_no_output_and_no_file(gm, discord, monkeypatch, tmp_path):
    assert "PLOTLEDGER_WEBHOOK" not in os.environ
    assert gm.run("announce").exit_code == 2
    monkeypatch.setenv("PLOTLEDGER_WEBHOOK", discord.url)
    lines = ["announce --help", "serve --help", "announce --dry-run", "announce --json"]
    lines += [f"announce {discord.url}", f"serve {discord.url}", f"announce --hook={discord.url}"]
    lines += [f"serve --port 0 --webhook {TOKEN}", f"--webhook {discord.url} announce"]
    assert [line for line in lines if TOKEN in gm.run(line).output] == []
    files = (each for each in tmp_path.rglob("*") if each.is_file())
    assert [each for each in files if TOKEN.encode() in each.read_bytes()] == []
    assert len(discord.posts) == 1
