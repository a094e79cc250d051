"""Times the players' site beside fava, on loopback, and prints Markdown.

Fava's balance sheet is an HTML shell without figures, whose script then asks /api/balance_sheet
for them. Its warm time is that of the second request alone, with nothing drawn. Its launch is both.
"""

import gzip
import re
import shutil
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial

import click
from playwright.sync_api import sync_playwright

from plotledger.ledger import Ledger, commands, table
from plotledger.ledger.games.plot import commands as plot
from tests.benchmark import history
from tests.benchmark.measuring import PLOTLEDGER, TOOLS, compile_ours, print_table, race, workplace
from tests.web.processes import HOST, free_port, listening, peak_of
from tests.web.serving import Phone

SHELL, FIGURES = "/beancount/balance_sheet/", "/beancount/api/balance_sheet"
FAVA = "fava"


def prepare(folder, size, seed):
    """Ten years that end in a session under way tonight. It returns a link of Hero00's player."""
    path = folder / "campaign.ledger"
    cast = history.build(path, size, seed, datetime.now(UTC).date())[: history.TABLE]
    with Ledger(path, author="gm") as ledger:
        rolls = [plot.roll(name, trait="Flight") for name in cast * history.ROLLS_EACH]
        ledger.write(commands.together([commands.add_session(*cast), *rolls]), again=True)
        link = table.invite(ledger, "", "player", f"P{cast[0]}").path
    history.write_journals(path, folder / "campaign.journal", folder / "campaign.beancount")
    return link


class Server:
    """One that is running, with a phone to ask it."""

    def __init__(self, process, phone, started):
        self.process, self.phone, self.started = process, phone, started

    def seconds(self, path, fields=None, status=200, **options):
        """Until the whole answer is there, on a connection that is kept open."""
        start, method = time.perf_counter(), "POST" if fields else "GET"
        response = self.phone.client.request(method, path, data=fields, **options)
        taken = time.perf_counter() - start
        if response.status_code != status:
            raise click.ClickException(f"{path} gave {response.status_code}: {response.text}")
        return (taken,)

    def warm(self, path):
        self.seconds(path)
        return self.seconds(path)


@contextmanager
def running(command):
    phone = Phone(f"http://{HOST}:{(port := free_port())}")
    started = time.perf_counter()
    with phone.client, listening(command, port) as process:
        yield Server(process, phone, started)


@contextmanager
def our_site(folder, link):
    """It has shown its first page, since joining leads to her home page."""
    with running([*PLOTLEDGER, folder / "campaign.ledger", "serve"]) as server:
        server.seconds("/join", {"token": link})
        yield server


@contextmanager
def fava(folder):
    with running([TOOLS / "fava", folder / "campaign.beancount"]) as server:
        server.seconds(SHELL)
        server.seconds(FIGURES)
        yield server


def launches(folder, link, repeats):
    def launch(start, *arguments):
        with start(folder, *arguments) as server:
            return time.perf_counter() - server.started, peak_of(server.process)

    def without_cache():
        shutil.rmtree(folder / "cache")
        return launch(our_site, link)

    # Fava keeps no cache on disk, not even beancount's, so it has only one kind of launch.
    contenders = {
        FAVA: partial(launch, fava),
        "plotledger, empty cache": without_cache,
        "plotledger": partial(launch, our_site, link),
    }
    return race(contenders, repeats)


def check_balances(ours, theirs):
    rows = ours.phone.get("/standings").html.xpath("//tr[td]")
    shown = {
        re.search(r"Hero\d+", row.text_content())[0]: int(
            row.find("td").text_content().replace("−", "-")
        )
        for row in rows
    }
    assets = theirs.phone.client.get(FIGURES).json()["data"]["trees"][0]["children"]
    [accounts] = (each["children"] for each in assets if each["account"] == "Assets:Plot")
    found = {
        each["account"].split(":")[-1]: int(each["balance"].get("PLOT", 0)) for each in accounts
    }
    if found != shown:
        raise click.ClickException(f"fava disagrees: {found}, not {shown}")


def pages(ours, theirs, ledger, repeats):
    def poll():
        version = ours.phone.client.get("/").headers["etag"]
        return ours.seconds("/", status=304, headers={"if-none-match": version})

    def after_commit():
        ledger.write(plot.roll("Hero01", trait="Flight"), again=True)
        return ours.seconds("/")

    def roll():
        path, fields = ours.phone.get("/do/roll").form("/do/roll")
        return ours.seconds(path, fields | {"what": "trait:Flight"})

    view = ledger.read()
    paths = {
        "home": "/",
        "sheet": "/characters/2",
        "roll page": "/do/roll",
        "standings": "/standings",
        "a payout's workings": f"/characters/2/months/{view.campaign.closed_through}",
        "a year's statement": f"/characters/2/statement?year={view.as_of.year - 1}",
    }
    contenders = {
        FAVA: partial(theirs.warm, FIGURES),
        **{name: partial(ours.warm, path) for name, path in paths.items()},
        "a poll with nothing new": poll,
        "home, after another writer's commit": after_commit,
        "a roll, from sending it to its result": roll,
    }
    return race(contenders, repeats)


def first_load(server, path):
    """The kB of all that a new browser fetches, each file gzipped, and how many files that is."""
    client, responses = server.phone.client, []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page, url = browser.new_page(), str(client.base_url.join(path))
        cookies = [
            {"name": name, "value": value, "url": url} for name, value in client.cookies.items()
        ]
        page.context.add_cookies(cookies)
        page.on("response", lambda response: responses.append(response))
        page.goto(url, wait_until="networkidle")
        bodies = {each.url: each.body() for each in responses if each.ok}
    return sum(len(gzip.compress(body, 6)) for body in bodies.values()) / 1000, len(bodies)


def against_fava(results, unit=1):
    """Each time, and how many times faster than fava's it is."""
    return {
        name: (unit * seconds, results[FAVA][0] / seconds, *rest)
        for name, (seconds, *rest) in results.items()
    }


@click.command()
@click.option("--size", "sizes", type=int, multiple=True, default=(10_000, 100_000))
# Each turn sends a roll, and a seat may send only 120 forms a minute.
@click.option("--repeats", type=click.IntRange(1, 120), default=30, help="Of each page.")
@click.option("--launches", "starts", default=5)
@click.option("--seed", default=1)
def main(sizes, repeats, starts, seed):
    compile_ours()
    warm, launched, loaded, peaks = {}, {}, {}, {}
    for size in sizes:
        with workplace() as folder:
            link = prepare(folder, size, seed)
            launched[size] = against_fava(launches(folder, link, starts))
            with (
                our_site(folder, link) as ours,
                fava(folder) as theirs,
                Ledger(folder / "campaign.ledger", author="gm") as ledger,
            ):
                check_balances(ours, theirs)
                loaded[size] = {
                    FAVA: first_load(theirs, SHELL),
                    "plotledger": first_load(ours, "/"),
                }
                warm[size] = against_fava(pages(ours, theirs, ledger, repeats), 1000)
                peaks[size] = {
                    FAVA: [peak_of(theirs.process)],
                    "plotledger": [peak_of(ours.process)],
                }
    print(f"Fava's page is its balance sheet, as {FIGURES} gives it. It keeps no cache on disk.\n")
    print_table("A page, ms (times as fast)", warm, "{:,.1f} ({:.1f}×)")
    print_table(
        "Launch to first page, seconds (times as fast, peak MB)",
        launched,
        "{:#.3g} ({:.1f}×, {:,.0f})",
    )
    print_table("First load, kB gzipped (files)", loaded, "{:,.1f} ({})")
    print_table("Peak MB after the run", peaks, "{:,.0f}")


if __name__ == "__main__":
    main()
