"""Real processes, racing and dying. $PLOTLEDGER_FAULTS=full runs the sizes that the docs quote."""

import json
import os
import random
import resource
import signal
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.running import GM, PLOTLEDGER

FULL = os.environ.get("PLOTLEDGER_FAULTS") == "full"
WRITERS, WRITES_EACH, KILLS = (8, 50, 200) if FULL else (8, 2, 8)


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
    found = acknowledged
    assert found == [(row["number"], row["note"]) for row in gm.json("log --kind roll")["entries"]]
    assert (len(acknowledged), gm.standings()["A"][0]) == (funds, 0)
    assert gm.json("verify")["ok"]


def test_a_killed_write_is_whole_or_absent():
    rng, outcomes, original = (
        random.Random(1),
        Counter(),
        Path(GM("original").sample().location).read_bytes(),
    )
    Path("rolls.csv").write_text("Date,Character,Value\n" + "2026-03-20,Nova,50\n" * 3000)
    lines = [
        "roll Nova 1 2 3",
        "import rolls rolls.csv",
        "month close 2026-03",
        "roll Nova 19 --replaces 32 --reason typo",
    ]
    sizes = [93, 3090, 91, 93]
    for kill in range(KILLS):
        path = Path(f"{kill}.ledger")
        path.write_bytes(original)
        writer, journal = start(str(path), lines[kill % 4]), Path(f"{path}-journal")
        # The journal exists only while the commit is being written, which is where to aim.
        while writer.poll() is None and not journal.exists():
            pass
        time.sleep(rng.choice([0, 0, rng.uniform(0, 0.002), rng.uniform(0, 0.03)]))
        writer.kill()
        acknowledged, _ = writer.communicate()
        torn = journal.exists()
        verdict = GM(path).json("verify")
        assert verdict["ok"]
        assert verdict["entries"] in ([sizes[kill % 4]] if acknowledged else [90, sizes[kill % 4]])
        assert GM(path).json("roll Nova 5")["entries"] == [verdict["entries"] + 1]
        outcomes[
            "absent" if verdict["entries"] == 90 else "whole", "mid-commit" if torn else "not"
        ] += 1
    print(dict(outcomes))


def test_a_full_disk_loses_nothing(sample):
    size = Path(sample.location).stat().st_size

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    writer = start(sample.location, "roll Nova " + "50 " * 2000, preexec_fn=limit)
    _, error = writer.communicate()
    assert (writer.returncode, error.count("\n"), "disk" in error) == (1, 1, True), error
    assert sample.json("verify")["entries"] == 90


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
        process.wait()
    assert sample.json("verify")["entries"] == 91
