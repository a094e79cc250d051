"""Phones and commands write at once, while the server is killed again and again.

$PLOTLEDGER_FAULTS=full runs the size that the docs quote.
"""

import json
import random
import subprocess
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

import httpx
import pytest

from plotledger.ledger import Ledger
from tests.running import FULL, GM, PLOTLEDGER
from tests.web.processes import HOST, free_port, listening, peak_of
from tests.web.serving import Phone

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("on_disk")]

PHONES, KILLS, POLL_SECONDS = (50, 50, 1) if FULL else (5, 2, 0.1)
TABLE, TYPISTS = 5, 2
# The characters' ids are their entries' numbers.
CAST = range(2, 2 + PHONES)
# Typed rolls are for one more, since a phone shows only the latest roll of its character.
EXTRA = CAST.stop
TABLES = [CAST[first : first + TABLE] for first in range(0, PHONES, TABLE)]


def add_session(table):
    return f"session add {' '.join(f'Hero{who}' for who in table)} --again"


class Night:
    """All that was acknowledged, and how long it took."""

    def __init__(self):
        self.is_over, self.has_no_server = threading.Event(), False
        self.rolls, self.scores, self.ballots, self.typed, self.events = [], [], [], [], []
        self.seconds, self.peaks = defaultdict(list), []

    def score(self, session, who, side, scores):
        self.scores += [(session, who, side, *each) for each in enumerate(scores)]


class Player:
    def __init__(self, night, phone, who):
        self.night, self.phone, self.who, self.rng = night, phone, who, random.Random(who)

    def attempt(self, kind, path, fields=None, **options):
        """The answer, or None if the line dropped. A redirect is itself an acknowledgement."""
        start, options["follow_redirects"] = time.perf_counter(), False
        try:
            if fields:
                page = self.phone.post(path, fields, **options)
            else:
                page = self.phone.get(path, **options)
        except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
            if fields and not isinstance(error, httpx.ConnectError):
                self.night.events.append(f"{kind}s cut off")
            return None
        assert page.status in (200, 303, 304), (kind, page.status, page.text)
        self.night.seconds[f"{kind} {page.status}"].append(time.perf_counter() - start)
        return page

    def insist(self, *request):
        while not (page := self.attempt(*request)):
            assert not self.night.has_no_server
            time.sleep(self.rng.uniform(0, POLL_SECONDS / 2))
        return page

    def roll(self):
        path, fields = self.insist("form", "/do/roll").form("/do/roll")
        result = self.insist("roll", path, fields | {"what": "bare"}).response.next_request.url
        if "again" in result.params:
            self.night.events.append("rolls already stored")
        number = int(result.params["done"])
        shown = self.insist("result", result).html.xpath(f"//a[@href='/entries/{number}']//text()")
        self.night.rolls.append((number, self.who, " ".join(shown).split()))

    def vote(self, link):
        form = self.insist("form", link)
        path, fields = form.form("/do/ballot")
        scales = form.html.xpath("//input[@type='radio']/@name")
        given = {name: self.rng.randint(1, 5) for name in dict.fromkeys(scales)}
        assert len(given) == 3 * (TABLE - 1)
        path, fields = self.insist("review", path, fields | given).form("/do/ballot")
        fields["step"] = "send"
        if not (answer := self.attempt("ballot", path, fields)):
            # A repeated ballot is answered like a new one, so only its form can tell them apart.
            if self.insist("form", link).status == 303:
                self.night.events.append("ballots already stored")
            answer = self.insist("ballot", path, fields)
        assert answer.response.next_request.url.params["done"] == "ballot"
        session = int(httpx.URL(link).params["session"])
        for who in {name.partition("-")[0] for name in given}:
            self.night.score(session, int(who), "peer", [given[f"{who}-{n}"] for n in range(3)])
        self.night.ballots.append((session, self.who))

    def play(self):
        version, ballots = "", []
        with closing(self.phone.client):
            while not self.night.is_over.wait(self.rng.uniform(0.5, 1.5) * POLL_SECONDS):
                home = self.attempt("poll", "/", headers={"if-none-match": version})
                if home and home.status == 200:
                    version = home.response.headers["etag"]
                    ballots = home.html.xpath("//a[starts-with(@href, '/do/ballot')]/@href")
                if self.rng.random() < 0.3:
                    self.roll()
                elif ballots:
                    self.vote(ballots.pop())


def type_commands(night, location, seed):
    """Rolls, new sessions for the phones to rate, and the Producer's ballots."""
    rng = random.Random(seed)

    def run(line, script=""):
        command = [PLOTLEDGER, "--ledger", location, *line.split(), "--json"]
        done = subprocess.run(command, input=script, capture_output=True, text=True)
        assert not done.returncode, done.stderr
        night.events.append("commands")
        return json.loads(done.stdout)

    def open_ballots(table):
        session, lines = run(add_session(table))["event"]["session"], []
        for who in table:
            scores = [rng.randint(2, 4) for _ in range(3)]
            night.score(session, who, "producer", scores)
            given = ",".join(map(str, scores))
            lines.append(f"rate Hero{who} --producer {given} --by GM --session {session}")
        run("batch -", "\n".join(lines))

    for turn in count():
        face, note = rng.randint(1, 100), f"{seed}-{turn}"
        [number] = run(f"roll Hero{EXTRA} {face} --note {note}")["entries"]
        night.typed.append((number, EXTRA, face, note))
        # Sessions keep pace with the phones, so that ballots neither run out nor pile up.
        if night.events.count("sessions") <= 4 * len(night.rolls) / PHONES:
            night.events.append("sessions")
            open_ballots(rng.choice(TABLES))
        if night.is_over.wait(POLL_SECONDS):
            return


def wait_for_writes(night, workers, rolls):
    """Counting writes, and not seconds, gives a slow machine as hard a test as a fast one."""
    rolls, ballots = len(night.rolls) + rolls, len(night.ballots) + 1
    while len(night.rolls) < rolls or len(night.ballots) < ballots:
        # A worker ends early only by failing, and this raises its error.
        for worker in filter(Future.done, workers):
            worker.result()
        time.sleep(0.02)


def wait_for_commit(read):
    """A kill just after one may find a roll or a ballot that is stored but not acknowledged."""
    before, deadline = read(), time.monotonic() + 3 * POLL_SECONDS
    while read() == before and time.monotonic() < deadline:
        time.sleep(0.001)


def play(gm):
    night, port, rng = Night(), free_port(), random.Random(1)
    links = {who: gm.json(f"invite Player{who}")["path"] for who in CAST}
    with (
        Ledger(gm.location) as watched,
        Path("errors.txt").open("w") as errors,
        ThreadPoolExecutor(PHONES + TYPISTS) as pool,
    ):
        command = [PLOTLEDGER, "--ledger", gm.location, "serve"]
        workers = []
        try:
            for life in range(KILLS + 1):
                with listening(command, port, stderr=errors) as server:
                    if not life:
                        for who, link in links.items():
                            phone = Phone(f"http://{HOST}:{port}").join(link)
                            workers.append(pool.submit(Player(night, phone, who).play))
                        for seed in range(TYPISTS):
                            workers.append(pool.submit(type_commands, night, gm.location, seed))
                    wait_for_writes(night, workers, rng.randint(3, 3 + PHONES // 2))
                    if FULL:
                        night.peaks.append(peak_of(server))
                    if life == KILLS:
                        night.is_over.set()
                        for worker in workers:
                            worker.result()
                    elif life % 3:
                        wait_for_commit(
                            watched.store.last if life % 3 == 1 else watched.store.private
                        )
        finally:
            night.is_over.set()
            night.has_no_server = True
    assert Path("errors.txt").read_text() == ""
    return night


def check_rolls(gm, night):
    rows = gm.json("log --kind roll")["entries"]
    stored = [
        (row["number"], row["event"]["character"], row["event"]["natural"], row["note"])
        for row in rows
    ]
    assert [each for each in stored if each[3]] == sorted(night.typed)
    # Every form was sent until it was acknowledged, so any other roll would be a second die.
    by_phone = [each for each in stored if not each[3]]
    assert [each[:2] for each in by_phone] == sorted(each[:2] for each in night.rolls)
    for (_, _, die, _), (_, _, shown) in zip(by_phone, sorted(night.rolls), strict=True):
        assert str(die) in shown


def check_ballots(gm, night):
    sessions = range(1, len(TABLES) + night.events.count("sessions") + 1)
    held = gm.json("log --kind session")["entries"]
    assert [row["event"]["session"] for row in held] == [*sessions]
    waiting = (each["session"] for each in gm.json("box show")["sessions"] if each["waiting"])
    gm.script("\n".join(f"box close --session {number}" for number in waiting))
    stored = Night()
    for row in gm.json("log --kind rating --ballots")["entries"]:
        subject, ballots = (row["event"]["session"], row["event"]["character"]), row["ballots"]
        stored.score(*subject, "producer", ballots["producer"] or [])
        for scores in ballots["peers"]:
            stored.score(*subject, "peer", scores)
    assert Counter(stored.scores) == Counter(night.scores)
    assert len(set(night.ballots)) == len(night.ballots)


def print_figures(night):
    acknowledged = {"kills": KILLS, "rolls": len(night.rolls), "ballots": len(night.ballots)}
    print("\n", acknowledged | dict(sorted(Counter(night.events).items())))
    print(f"The server's peak was {max(night.peaks):.0f} MB.")
    for kind, seconds in sorted(night.seconds.items()):
        ranked = sorted(1000 * each for each in seconds)
        median, high = ranked[len(ranked) // 2], ranked[len(ranked) * 95 // 100]
        print(
            f"{kind}: {len(ranked)}, median {median:.0f} ms, 95% {high:.0f}, worst {ranked[-1]:.0f}"
        )


def test_every_acknowledged_write_counts_once_however_often_the_server_is_killed(location):
    gm = GM(location).start()
    cast = [f"character add Hero{who} --player Player{who}" for who in (*CAST, EXTRA)]
    gm.script("\n".join([*cast, *map(add_session, TABLES)]))
    night = play(gm)
    if FULL:
        print_figures(night)
    check_rolls(gm, night)
    check_ballots(gm, night)
    assert gm.json("verify")["ok"]
