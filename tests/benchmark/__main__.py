"""Times whole processes side by side, and prints Markdown. See docs/performance.md."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from datetime import date
from functools import partial

import click

from tests.benchmark import history
from tests.benchmark.measuring import PLOTLEDGER, TOOLS, compile_ours, print_table, race, workplace

AS_OF, DAY_AFTER = "2023-06-15", "2023-06-16"
PEAK = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss / 1024, file=sys.stderr)
"""


def run(command, before=None):
    """Seconds, peak MB and output. A small parent starts it, since a child inherits the peak."""
    if before:
        before()
    done = subprocess.run([sys.executable, "-S", "-c", PEAK, *command], capture_output=True)
    status, seconds, peak = done.stderr.split()[-3:]
    if int(status):
        raise click.ClickException(f"{command} failed: {done.stderr.decode()}")
    return float(seconds), float(peak), done.stdout.decode()


def check_balances(commands):
    found = json.loads(run([*commands["plotledger standings --as-of"], "--json"])[2])
    ours = {row["name"]: row["balance"] for row in found["characters"] if row["balance"]}
    for name, command in commands.items():
        if not name.startswith("plotledger"):
            rows = [
                line for line in run(command)[2].splitlines() if "Hero" in line and "PLOT" in line
            ]
            theirs = {
                re.search(r"Hero\d+", row)[0]: int(re.search(r"(-?\d+) +PLOT", row)[1])
                for row in rows
            }
            if theirs != ours:
                raise click.ClickException(f"{name} disagrees: {theirs}, not {ours}")


def against_peers(folder, repeats, peers):
    ours, journal = [*PLOTLEDGER, str(folder / "campaign.ledger")], str(folder / "campaign.journal")
    query = f"SELECT account, sum(position) WHERE date <= {AS_OF} AND account ~ 'Plot' GROUP BY 1"
    dated = {
        "plotledger standings --as-of": [*ours, "standings", "--as-of", AS_OF],
        "ledger": ["ledger", "-f", journal, "balance", "--flat", "-e", DAY_AFTER, "Plot"],
        "hledger": ["hledger", "-f", journal, "balance", "--flat", "-e", DAY_AFTER, "Plot"],
        "beancount": [str(TOOLS / "bean-query"), str(folder / "campaign.beancount"), query],
    }
    dated = {name: each for name, each in dated.items() if name in peers or "plotledger" in name}
    # This run also fills the caches of plotledger and beancount.
    check_balances(dated)
    contenders = {name: partial(run, command) for name, command in dated.items()}
    cold = ["env", f"PLOTLEDGER_CACHE={folder / 'cold'}", *dated["plotledger standings --as-of"]]
    contenders["the same, with an empty cache"] = partial(
        run, cold, partial(shutil.rmtree, folder / "cold", True)
    )
    contenders["plotledger verify"] = partial(run, [*ours, "verify"])
    if "ledger" in peers:
        contenders["ledger, plain balance"] = partial(run, ["ledger", "-f", journal, "balance"])
        register = ["ledger", "-f", journal, "register", "Plot:Hero00"]
        contenders["ledger, one account's register"] = partial(run, register)
    run(statement := [*ours, "statement", "Hero00"])
    contenders["plotledger statement"] = partial(run, statement)
    contenders["the same, for the first time"] = partial(
        run, statement, lambda: [each.unlink() for each in folder.glob("cache/*/posted-*")]
    )
    return race(contenders, repeats)


def write_ballots(folder, rng):
    """Two scripts that add sessions: one casts their ballots, and the other imports them."""
    cast, categories = (
        [f"Hero0{each}" for each in range(6)],
        ("Producer's", "People's", "Network's"),
    )
    session = f"session add {' '.join(cast)} --on 2025-12-30 --again"
    quote = run(
        [*PLOTLEDGER, str(folder / "campaign.ledger"), *session.split(), "--dry-run", "--json"]
    )
    first, raters = json.loads(quote[2])["event"]["session"], ["GM", *cast]
    votes = [
        f"rate {who} --{'producer' if rater == 'GM' else 'peer'} 3,4,3 --by {rater}"
        for rater in raters
        for who in cast
        if who != rater
    ]
    (folder / "votes.txt").write_text("\n".join([session, *votes]))
    slots = [(category, who) for category in categories for who in cast]
    rows = [["Session", "Name", *(f"{category} Choice [{who}]" for category, who in slots)]]
    rows += (
        [str(number), rater, *("" if who == rater else rng.choice("234") for _, who in slots)]
        for number in range(first, first + 280)
        for rater in raters
    )
    (folder / "form.csv").write_text("\n".join(map(",".join, rows)))
    (folder / "form.txt").write_text(f"{session}\n" * 280 + f"import ballots {folder}/form.csv")


def other_commands(folder, repeats, seed):
    rng, work, cache = random.Random(seed), folder / "work.ledger", folder / "cache"
    rolls = [
        (f"Hero0{rng.randrange(6)}", rng.randint(1, 100), f"2025-12-{rng.randint(1, 28):02}")
        for _ in range(10_000)
    ]
    (folder / "batch.txt").write_text(
        "".join(f"roll {who} {face} --on {day}\n" for who, face, day in rolls)
    )
    (folder / "fines.txt").write_text(
        "character add Broke --player Broke\n"
        + "grant Broke 1\nroll Broke 50 --spend 1\ngrant Broke -1\ngrant Broke 1\n" * 2500
    )
    for count in 10_000, 100_000:
        rows = (f"{day},{who},{face}\n" for who, face, day in rolls * (count // len(rolls)))
        (folder / f"{count}.csv").write_text("Date,Character,Value\n" + "".join(rows))
    write_ballots(folder, rng)
    new = [*PLOTLEDGER, str(folder / "new.ledger")]
    run([*new, "init", "New", "--timezone", "UTC"])
    run([*new, "character", "add", "Hero00", "--player", "P"])
    shutil.copytree(cache, folder / "warm")

    def reset():
        shutil.copyfile(folder / "campaign.ledger", work)
        shutil.copytree(folder / "warm", cache, dirs_exist_ok=True)
        (folder / "out.jsonl").unlink(missing_ok=True)
        os.sync()

    commands = {
        "roll": "roll Hero00 57",
        "late roll, 2 months back": "roll Hero00 57 --on 2025-10-15 --reason late",
        "late roll, 10 years back": "roll Hero00 57 --on 2016-01-15 --reason late",
        "month close": "month close 2025-12",
        "explain": "explain Hero00 2023-06",
        "replay": "replay 2023-06",
        "log": "log",
        "log --json": "log --json",
        "batch, 10,000 lines": f"batch {folder}/batch.txt",
        "batch, 10,000 spends, fines and grants": f"batch {folder}/fines.txt --reason story",
        "import, 10,000 rolls": f"import rolls {folder}/10000.csv",
        "import, 100,000 rolls": f"import rolls {folder}/100000.csv",
        "batch, a session and its 36 ballots through the box": f"batch {folder}/votes.txt",
        "batch, 280 sessions and an import of their 10,080 ballots": f"batch {folder}/form.txt",
        "export": f"export {folder}/out.jsonl",
    }
    contenders = {"roll, on a new ledger": partial(run, [*new, "roll", "Hero00", "57"])}
    for name, words in commands.items():
        contenders[name] = partial(run, [*PLOTLEDGER, str(work), *words.split()], reset)
    return race(contenders, repeats)


def publishing(folder, seed):
    """Into an empty folder, and into the same one after each further month of play."""
    path, rng, site = folder / "campaign.ledger", random.Random(seed), folder / "site"
    command = [*PLOTLEDGER, str(path), "publish", str(site)]
    months = iter(range(1, 13))

    def add_month():
        history.add_month(path, rng, date(2026, next(months), 1))

    empty = partial(shutil.rmtree, site, True)
    first = race({"publish, into an empty folder": partial(run, command, empty)}, 3)
    return first | race({"publish again, a month later": partial(run, command, add_month)}, 3)


@click.command()
@click.option("--size", "sizes", type=int, multiple=True, default=(10_000, 100_000, 1_000_000))
@click.option("--peer", "peers", multiple=True, default=("ledger", "hledger", "beancount"))
@click.option("--repeats", default=5)
@click.option("--seed", default=1)
def main(sizes, peers, repeats, seed):
    compile_ours()
    versus, alone = {}, {}
    for size in sizes:
        with workplace() as folder:
            history.build(folder / "campaign.ledger", size, seed)
            history.write_journals(
                *(folder / f"campaign.{kind}" for kind in ("ledger", "journal", "beancount"))
            )
            versus[size] = against_peers(folder, repeats, peers)
            alone[size] = other_commands(folder, repeats, seed) | publishing(folder, seed)
    for results in versus, alone:
        print_table("Seconds (peak MB)", results, "{:#.3g} ({:,.0f})")


if __name__ == "__main__":
    main()
