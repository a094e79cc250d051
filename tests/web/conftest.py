import asyncio
import shutil
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.running import quick_for
from tests.web.playing import CASTS, Clock, Dice, Table
from tests.web.screens import screens
from tests.web.serving import Served, static_host


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )


@pytest.fixture
def serve():
    """Serves a GM's ledger on loopback, until the end of the test."""
    with ExitStack() as stack:
        yield lambda gm, **options: stack.enter_context(Served(gm, **options))


@pytest.fixture
def site(sample, serve):
    """The sample campaign, with session 5 under way: everyone, and a place for one guest."""
    sample("session add Nova Basalt Tinker Wren --guests 1")
    return serve(sample)


@pytest.fixture
def screen(browser):
    with screens(browser) as open_one:
        yield open_one


@pytest.fixture(params=quick_for(["static host"], ["disk", "static host", "live"]))
def standings(request, screen, serve):
    """Opens a campaign's standings on a new phone. `edit` changes that page behind its back."""
    with ExitStack() as stack:

        def opened(gm, edit=None, **options):
            phone = screen(**options)
            if request.param == "live":
                site = serve(gm)
                phone.page.request.post(f"{site.url}/join", form={"token": site.link("Ana")})
                if edit:
                    html = edit(phone.page.request.get(f"{site.url}/index.html").text())
                    phone.page.route("**/index.html", lambda route: route.fulfill(body=html))
                phone.page.goto(f"{site.url}/standings")
                return phone
            gm("publish site")
            first = Path("site/index.html")
            if edit:
                first.write_text(edit(first.read_text("utf-8")), "utf-8")
            if request.param == "disk":
                phone.open_file(first)
            else:
                phone.page.goto(f"{stack.enter_context(static_host(Path.cwd()))}/site/")
            return phone

        yield opened


@pytest.fixture
def clock(monkeypatch):
    """The command line reads it too, so that no test depends on the hour at which it runs."""
    clock = Clock()
    monkeypatch.setattr("plotledger.ledger.api.datetime", SimpleNamespace(now=lambda _: clock()))
    return clock


@pytest.fixture
def play(monkeypatch, blank, serve, clock):
    """Serves a given campaign, or else a game's sample with tonight's session under way."""
    # Otherwise uvicorn sleeps for longer, as it stops, than most of these tests take.
    # `monkeypatch` is asked for before `serve`, so that this lasts until the server has stopped.
    sleep = asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(seconds / 10))

    def start(game="plot", gm=None, **options):
        if not gm:
            gm = blank.sample(game)
            # Comet is over the cap, and so could not play.
            if game == "plops":
                gm.script("spend Comet 2 'a hat'\nspend Marlow 1 'a coat'")
            gm(f"session add {CASTS[game]} --guests 1")
        dice = Dice()
        return Table(serve(gm, clock=clock, dice=dice, **options), dice)

    return start
