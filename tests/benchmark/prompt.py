"""Times the table prompt on a terminal, beside `ledger`. See docs/performance.md."""

import random
import subprocess
import time
from functools import partial

import click

from tests.benchmark import history
from tests.benchmark.measuring import compile_ours, print_table, race, workplace
from tests.terminal import prompt_on

YARDSTICK = "ledger's balance at 10,000 entries"


def timed(action):
    start = time.perf_counter()
    action()
    return (1000 * (time.perf_counter() - start),)


def receipt(terminal, keys, end=b"rolled", questions=()):
    """From the Enter key until the receipt's first line has come."""
    for line, then in questions:
        terminal.enter(line, then)
    before = terminal.screen.display[terminal.screen.cursor.y][: terminal.screen.cursor.x]
    terminal.press(keys)
    terminal.wait_at(before + keys)
    time.sleep(0.05)

    def enter():
        terminal.press("\r")
        while end not in terminal.read():
            pass

    took = timed(enter)
    terminal.wait_at("> ")
    return took


def measure(folder, journal, repeats, rng):
    def die():
        return rng.randint(1, 50)

    more = "More Plot (Enter for none): "
    start = time.perf_counter()
    with prompt_on(folder / "campaign.ledger") as terminal:
        launch = 1000 * (time.perf_counter() - start)
        terminal.enter("session add Hero00 Hero01 Hero02 --on 2025-12-30")
        terminal.enter("grant Hero00 5000 --reason Benchmark")
        line = partial(receipt, terminal)
        balance = ["ledger", "-f", journal, "balance", "--flat", "-e", "2023-06-16", "Plot"]
        results = race(
            {
                YARDSTICK: lambda: timed(lambda: subprocess.check_output(balance)),
                "a bare roll": lambda: line(f"hero00 {die()}"),
                "three rolls": lambda: line(f"hero00 {die()} {die()} hero01 {die()}"),
                "a FEAT": lambda: line(f"hero00 fl {die()}"),
                "Plot added to a die": lambda: line("1", b"#", [(f"hero00 fl {die()} +", more)]),
                "undo": lambda: line("undo", b"#"),
            },
            repeats,
            patience=float("inf"),
        )
    return results | {"starting the prompt, once": (launch,)}


@click.command()
@click.option("--size", "sizes", type=int, multiple=True, default=(10_000, 100_000, 1_000_000))
@click.option("--repeats", default=31)
@click.option("--seed", default=1)
def main(sizes, repeats, seed):
    compile_ours()
    results = {}
    with workplace() as yardstick:
        history.build(yardstick / "campaign.ledger", 10_000, seed)
        files = [yardstick / f"campaign.{kind}" for kind in ("ledger", "journal", "beancount")]
        history.write_journals(*files)
        for size in sizes:
            with workplace() as folder:
                history.build(folder / "campaign.ledger", size, seed)
                results[size] = measure(folder, files[1], repeats, random.Random(seed))
    print_table("Milliseconds", results, "{:.0f}")


if __name__ == "__main__":
    main()
