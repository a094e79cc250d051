"""`serve`, `invite` and `demo --serve`, as a GM types them."""

import re
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx
import pytest

from plotledger.ledger import GAMES, Ledger, table
from plotledger.web.address import bound_address, public_address
from plotledger.web.site.server import Server
from tests.running import GM, PLOTLEDGER, quick_for, unix_only
from tests.web.serving import Phone


@contextmanager
def running(*words):
    """Yields what the command printed as it started. Ctrl-C then has to end it quietly."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([PLOTLEDGER, *words, "--port", "0"], **pipes) as server:
        try:
            lines = []
            while (line := server.stdout.readline()) and "Ctrl-C" not in line:
                lines.append(line)
            yield "".join(lines)
        finally:
            server.send_signal(signal.SIGINT)
            said = server.communicate(timeout=30)
    assert (server.returncode, said) == (0, ("", ""))


def joined(link):
    phone = Phone(link.partition("/join")[0])
    with phone.client:
        return phone.join(link).get("/")


@unix_only
def test_a_link_leads_to_where_the_campaign_is_served(sample):
    with running("serve") as said:
        made = sample.json("invite ana")
        assert made["url"] == re.search(r"http://127.0.0.1:\d+", said)[0] + made["path"]
        assert "Nova" in joined(made["url"]).text
        assert sample.json("invite Ana --revoke")["url"] is None
        assert joined(made["url"]).status == 403
        port = re.search(r":(\d+)", said)[1]
        assert "cannot listen" in sample.refused(f"serve --port {port}")


@unix_only
@pytest.mark.parametrize("game", quick_for(["plot"], GAMES))
def test_the_demo_has_a_session_under_way_and_a_link_for_each_seat(game):
    with running("demo", "--game", game, "--serve") as said:
        homes = {who: joined(link) for who, link in re.findall(r"(?m)^(\w+) +(http\S+)", said)}
    assert {"GM", "Ana", "Ben", "Sam"} <= {*homes}
    assert all("At the table" in home.text for home in homes.values())
    assert GM(f"demo-{game}.ledger").json("verify")["ok"]


@unix_only
def test_compiled_templates_are_kept_and_damage_to_them_costs_only_time(sample):
    def launch():
        with running("serve"):
            assert "Nova" in joined(sample.json("invite Ana")["url"]).text
        return {each: each.stat().st_mtime_ns for each in Path("cache/templates").iterdir()}

    kept = launch()
    assert kept and launch() == kept
    for each in kept:
        each.write_bytes(each.read_bytes()[:60])
    assert launch().keys() == kept.keys()
    assert all(each.stat().st_size > 60 for each in kept)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="It needs IPv6")
def test_a_site_on_every_ipv6_network_answers_at_the_ipv4_addresses_that_it_names(gm, monkeypatch):
    def on_loopback(_, create=socket.create_server, **options):
        return create(("::ffff:127.0.0.1", 0), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    server = Server(partial(Ledger, gm.location), "::", 0)
    with ThreadPoolExecutor() as pool:
        pool.submit(server.run)
        try:
            answer = httpx.get(f"http://127.0.0.1:{server.port}/join", trust_env=False, timeout=60)
        finally:
            server.stop()
    assert answer.status_code == 200


def test_the_plain_demo_ends_by_pointing_to_the_site(blank):
    assert blank("demo").splitlines()[-1].endswith("plotledger demo --serve")


def test_a_link_is_printed_whole_under_its_code(sample):
    *_, code, link = sample("invite --gm --public-url https://Game.example.org/").splitlines()
    assert re.fullmatch(r"https://game.example.org/join#[-\w]{32}", link)
    assert set(code) <= set("█▀▄ ")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("invite", "Give one of"),
        ("invite Ana --gm", "Give one of"),
        ("invite Zed", "no player called"),
        ("invite Ana --revoke", "no such link"),
        ("invite Ana --session 2", "goes with --guest"),
        ("invite --guest Sam", "session add --guests"),
        ("invite --guest nova", "name of a player or a character"),
        ("invite Ana --public-url game.example.org", "not a site's address"),
        ("serve --public-url https://example.org/game", "with no path"),
    ],
)
def test_what_cannot_be_done_is_refused(sample, line, cause):
    assert cause in sample.refused(line)


def test_a_session_has_only_as_many_guests_links_as_guests(sample):
    sample("session add Nova --guests 1")
    for _ in range(2):
        assert sample.json("invite --guest Sam")["seat"]["session"] == 5
    assert "no place left" in sample.refused("invite --guest Kit")


def test_seats_go_with_a_backup_and_not_with_the_players_copy(sample, location):
    token = sample.json("invite Ana")["path"].partition("#")[2]
    sample("export backup.jsonl")
    sample("publish site")
    assert token not in Path("backup.jsonl").read_text("utf-8")
    restored = GM(location.replace("campaign.ledger", "restored.ledger"))
    restored("restore backup.jsonl")
    campaign = table.LiveCampaign(lambda: Ledger(restored.location))
    with campaign.seat(token) as seat:
        assert seat.seat.name == "Ana"
    campaign.close()
    assert b"seats" not in Path("site/players.ledger").read_bytes()
    assert "read-only" in GM("site/players.ledger").refused("serve --port 0")


def test_an_address_is_spelt_as_a_browser_spells_it():
    assert public_address("https://Bücher.example:443/").hosts == ("xn--bcher-kva.example",)
    assert public_address("http://[::1]:8000").url == "http://[::1]:8000"
    assert bound_address("192.168.1.5", 80).url == "http://192.168.1.5"
    assert "127.0.0.1:8000" in bound_address("0.0.0.0", 8000).hosts
