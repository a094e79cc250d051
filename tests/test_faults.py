"""Real processes, racing and dying. $PLOTLEDGER_FAULTS=full runs the sizes that the docs quote."""

import json
import random
import signal
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.running import FULL, GM, PLOTLEDGER, unix_only
from tests.voting import counted, seat, turnout, votes

WRITERS, WRITES_EACH, KILLS = (8, 50, 200) if FULL else (8, 2, 8)
pytestmark = pytest.mark.usefixtures("on_disk")
needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


def start(location, line, **options):
    command = [PLOTLEDGER, "--ledger", location, *line.split()]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def test_racing_writers_lose_no_entry_and_never_spend_the_same_plot_twice(location):
    gm, funds = GM(location).start(), WRITERS * WRITES_EACH // 2
    gm(f"character add A --player P --balance {funds}")

    def write(note):
        output, error = start(location, f"roll A 50 --spend 1 --note {note} --json").communicate()
        assert output or "cannot afford" in error, error
        return output and (json.loads(output)["entries"][0], note)

    with ThreadPoolExecutor(WRITERS) as pool:
        acknowledged = sorted(filter(None, pool.map(write, map(str, range(WRITERS * WRITES_EACH)))))
    stored = [(row["number"], row["note"]) for row in gm.json("log --kind roll")["entries"]]
    assert acknowledged == stored
    assert (len(acknowledged), gm.standings()["A"][0]) == (funds, 0)
    assert gm.json("verify")["ok"]


def writes_to_kill():
    """Commands for the sample campaign, and how many entries it has after each."""
    Path("rolls.csv").write_text("Date,Character,Value\n" + "2026-03-20,Nova,50\n" * 3000)
    lines = [
        "roll Nova 1 2 3",
        "import rolls rolls.csv",
        "month close 2026-03",
        "roll Nova 19 --replaces 32 --reason typo",
    ]
    return lines, [93, 3090, 91, 93]


def hesitate(rng):
    """So that kills fall on every part of a commit, and some after it."""
    time.sleep(rng.choice([0, 0, rng.uniform(0, 0.002), rng.uniform(0, 0.03)]))


def killed_in_commit(path, line, rng):
    """What the command had printed by the time that it died."""
    writer, journal = start(str(path), line), Path(f"{path}-journal")
    # The journal exists only while the commit is being written, which is where to aim.
    while writer.poll() is None and not journal.exists():
        pass
    hesitate(rng)
    writer.kill()
    return writer.communicate()[0]


def check_after_kill(gm, size, acknowledged):
    verdict = gm.json("verify")
    assert verdict["ok"]
    assert verdict["entries"] in ([size] if acknowledged else [90, size])
    assert gm.json("roll Nova 5")["entries"] == [verdict["entries"] + 1]
    return "absent" if verdict["entries"] == 90 else "whole"


@pytest.mark.slow
def test_a_killed_write_is_whole_or_absent():
    rng, outcomes, (lines, sizes) = random.Random(1), Counter(), writes_to_kill()
    original = Path(GM("original").sample().location).read_bytes()
    for kill in range(KILLS):
        path = Path(f"{kill}.ledger")
        path.write_bytes(original)
        acknowledged = killed_in_commit(path, lines[kill % 4], rng)
        when = "mid-commit" if Path(f"{path}-journal").exists() else "not"
        outcomes[check_after_kill(GM(path), sizes[kill % 4], acknowledged), when] += 1
    print(dict(outcomes))


@pytest.mark.slow
def test_a_killed_ballot_is_in_the_box_or_an_entry_or_was_never_acknowledged():
    rng, outcomes, original = random.Random(1), Counter(), seat(GM("original").start())
    original.script("\n".join([votes("GM", 3), votes("Ana", 1), votes("Ben", 2)]))
    # The first only changes the box, and the second empties it too.
    Path("0.txt").write_text("rate Nova --peer 5,5,5 --by Cyrus")
    Path("1.txt").write_text(votes("Cyrus", 5))
    for kill in range(KILLS):
        path = Path(f"{kill}.ledger")
        path.write_bytes(Path("original").read_bytes())
        acknowledged = killed_in_commit(path, f"batch {kill % 2}.txt", rng)
        voted = "Cyrus" in turnout(gm := GM(path))[0]
        assert voted or not acknowledged
        gm("box close")
        wren = "3/15" if voted and kill % 2 else "3/1"
        assert counted(gm) == {"Nova": "3/25" if voted else "3/2", "Wren": wren, "Zed": "3/12"}
        outcomes["whole" if voted else "absent"] += 1
    print(dict(outcomes))


@pytest.mark.slow
def test_a_write_killed_on_postgresql_is_whole_or_absent(postgres):
    import psycopg

    rng, outcomes, backup = random.Random(1), Counter(), GM("original").sample()("export -")
    lines, sizes = writes_to_kill()
    with psycopg.connect(postgres.partition("?")[0], autocommit=True) as watcher:

        def backends(name, query="%"):
            return watcher.execute(
                "SELECT pid FROM pg_stat_activity WHERE application_name = %s AND query LIKE %s",
                [name, query],
            ).fetchall()

        for kill in range(KILLS):
            name = f"{postgres.rpartition('=')[2]}-{kill}"
            gm = GM(f"{postgres}-{kill}")
            gm("restore -", backup)
            writer = start(f"{gm.location}&application_name={name}", lines[kill % 4])
            inserting = []
            while writer.poll() is None and not (inserting := backends(name, "%INSERT INTO%")):
                pass
            hesitate(rng)
            # Every other round of writes, it is the server's process that dies instead.
            victim = "server" if kill // 4 % 2 else "writer"
            if victim == "writer":
                writer.kill()
            elif inserting:
                watcher.execute("SELECT pg_terminate_backend(%s)", inserting[0])
            acknowledged, error = writer.communicate(timeout=60)
            assert acknowledged or victim == "writer", error
            # A statement goes on after its sender has died.
            while backends(name):
                time.sleep(0.005)
            outcomes[victim, check_after_kill(gm, sizes[kill % 4], acknowledged)] += 1
    print(dict(outcomes))


@needs_dev_full
@pytest.mark.parametrize(
    ("line", "redirect", "said"),
    [
        ("roll Nova 5", "> /dev/full", "This was stored as entry 91"),
        ("roll Nova 5 --json", "> /dev/full", "This was stored as entry 91"),
        ("roll Nova 5", ">&-", "This was stored as entry 91"),
        ("roll Nova 5", "> /dev/full 2>&1", ""),
        ("--ledger new init X --timezone UTC", "> /dev/full", "The campaign was started"),
        ("--ledger new restore backup.jsonl", "> /dev/full", "The ledger was restored"),
        ("export new", "> /dev/full", "new was written"),
        ("publish new", "> /dev/full", "were written"),
    ],
)
def test_a_write_whose_receipt_cannot_be_shown_is_no_failure(sample, line, redirect, said):
    sample("export backup.jsonl")
    done = subprocess.run(f"'{PLOTLEDGER}' {line} {redirect}", shell=True, capture_output=True)
    error = done.stderr.decode()
    assert (done.returncode, said in error, error.count("\n")) == (0, True, bool(said)), error
    assert Path("new").exists() or sample.json("verify")["entries"] == 91


@needs_dev_full
@pytest.mark.parametrize("line", ["standings", "roll Nova 5 --dry-run", "export -"])
def test_an_answer_that_cannot_be_shown_is_a_failure(sample, line):
    done = subprocess.run(f"'{PLOTLEDGER}' {line} > /dev/full", shell=True, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1), done.stderr


def test_a_full_disk_loses_nothing(sample):
    resource, size = pytest.importorskip("resource"), Path(sample.location).stat().st_size

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    writer = start(sample.location, "roll Nova " + "50 " * 2000, preexec_fn=limit)
    _, error = writer.communicate()
    assert (writer.returncode, error.count("\n"), "disk" in error) == (1, 1, True), error
    assert sample.json("verify")["entries"] == 90


@unix_only
def test_ctrl_c_gets_one_message(sample):
    writer = start(
        sample.location,
        "batch -",
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # This is more than a pipe holds, so once it is written the command is under way.
    print("roll Nova 5", "#\n" * 600_000, file=writer.stdin, flush=True)
    writer.send_signal(signal.SIGINT)
    # Python may notice the signal only when its read ends, so this also closes the pipe.
    _, error = writer.communicate(timeout=60)
    assert (writer.returncode, error.startswith("Error: Interrupted")) == (1, True), error
    assert sample.json("verify")["entries"] == 90


def test_a_closed_pipe_is_silent_and_the_write_stands(sample):
    for line in "log --all", "export -", "log --json", "roll Nova 5":
        process = start(sample.location, line)
        process.stdout.close()
        assert process.stderr.read() == ""
        status = process.wait()
    assert (status, sample.json("verify")["entries"]) == (0, 91)
