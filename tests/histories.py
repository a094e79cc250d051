"""Seeded campaigns of every game, typed once cleanly and once with mistakes and corrections."""

import json
from datetime import date, timedelta

CAST = ("Ash", "Birch", "Cedar")
GRID = [
    f"{realm} {use}"
    for realm in ("Physical", "Mental", "Social")
    for use in ("Power", "Accuracy", "Resistance")
]
INIT = {"plot": "--rule advance.steps_per_month=2", "excelsior": "--rule attributes.layout=grid"}
SHEETS = {
    "plot": "--balance 60 --ability Agility=14 --power Flight=34",
    "plops": "--stat Wits=1 --focus Pilot=1",
    "excelsior": "--balance 3 " + " ".join(f"--attribute '{name}=2'" for name in GRID),
    "astrocross": "--origin-points 118 --trait AGI=2+",
}


def dice(rng, count, sides=6):
    return ",".join(str(rng.randint(1, sides)) for _ in range(count))


def foe(game, rng, session):
    """Only ratings that leave every pool its size vary, since the dice are typed."""
    rating = rng.randint(1, 4)
    ratings = {
        "plops": f"--core 2 --skill Biting={rating}",
        "excelsior": f"--others 2 --attribute 'Physical Resistance={rating}' --power Fire={rating}",
        "astrocross": f"--trait AGI={rating}+ --power Jets=1:running={rating}",
    }
    return f"foe add Imp --session {session} {ratings[game]}"


def initiative(rng, session):
    faces = " ".join(f"--die {who}={dice(rng, 1)}" for who in (*CAST, "Imp"))
    return f"initiative --session {session} {faces}"


def moves(game, rng):
    """One of each thing that can happen on a day, with its dice typed so that it can be redone."""
    who, word = rng.choice(CAST), f"Item{rng.randrange(99)}"
    face, null = rng.randint(1, 100), rng.choice(["1", "4", "6,2"])
    anyone, result = rng.choice([who, "Imp"]), rng.choice(["Fail", "Cyan", "Black"])
    pool = f"--trait 'Physical Accuracy' --dice {dice(rng, 3)} --null {rng.choice(['4', '6,2'])}"
    fight = {
        "condition": f"condition {anyone} {rng.choice(['stunned', 'down'])}",
        "recovery": f"recover {anyone}",
    }
    own = {
        "plot": {
            "roll": f"roll {who} {face}",
            "enhance": f"roll {who} {face} --trait Flight --spend {rng.randint(1, 3)}",
            "advance": f"buy {who} advance {rng.choice(['Agility', 'Flight', 'Resources'])}",
            "leap": f"buy {who} advance Agility --to {rng.randint(15, 17)}",
            "talent": f"buy {who} talent {rng.choice(['Student', word])} --teacher Elm",
            "friend": f"buy {who} {rng.choice(['contact Oak', 'ally Oak --resources 4'])}",
            "stunt": f"stunt {who} Dive --power Flight --roll {rng.randint(60, 100)}",
            "award": f"award {who} {rng.choice(['dialog', 'commentary'])}",
            "hinder": f"hinder {who} Flight --columns {rng.randint(1, 2)}",
            "story": f"story {who} trait Agility {rng.randint(5, 40)}",
        },
        "plops": {
            "develop": f"buy {who} {rng.choice(['focus Pilot', 'group Lore', 'talent Quick'])}",
            "skill": f"buy {who} skill Docking --dice {dice(rng, 1)}",
            "prop": f"buy {who} prop {word}",
            "roll": f"roll {who} --stat Wits --dice {dice(rng, 5)}",
            "spend": f"spend {who} 1 hint",
            "end": "episode end",
            "magic": f"buy {who} stat Magic --supernatural",
            "gift": f"story {who} {rng.choice(['group Lore 2', 'prop Map', 'skill Darts 3'])}",
            "loss": f"story {who} {rng.choice(['Lore', 'Map', 'Darts'])} --lost",
            "foe's roll": f"roll Imp --skill Biting --dice {dice(rng, 2)}",
            "answer": f"roll {who} --against Imp --dice {dice(rng, 4)}",
            **fight,
        },
        "excelsior": {
            "roll": f"roll {who} --trait 'Mental Power' --dice {dice(rng, 2)} --null {null}",
            "damage": f"damage {anyone} {rng.randint(1, 4)}",
            "heal": f"heal {anyone} 2",
            "attack": f"attack {who} Imp --with 'Physical Power' {pool}",
            "effort": f"attack {who} Imp --with 'Mental Power' {pool} --extra 1 --spend 1 "
            f"--dice {dice(rng, 4)}",
            "foe's attack": f"attack Imp {who} --with Fire {pool}",
            "armour": f"story {who} power Armour {rng.choice([1, 2, '--lost'])}",
            **fight,
            "story": f"story {who} 'Physical Resistance' {rng.randint(1, 6)}",
            "spend": f"spend {who} {rng.randint(1, 2)} luck",
        },
        "astrocross": {
            "advance": f"buy {who} advance {rng.choice(['AGI', 'REP', 'RES'])}",
            "exhaustion": f"exhaustion {anyone} Fail --dice {dice(rng, 2, 10)}",
            "ability": f"buy {who} skill Sprinter --price 2 --running {rng.randint(1, 2)}",
            "action": f"action {who} shoots {result} --against Imp",
            "panels": f"panels {rng.randint(1, 9)}",
            **fight,
            "story": f"story {who} AGI {rng.randint(1, 3)}+",
            "spend": f"spend {who} {rng.randint(1, 9)} favour",
        },
    }
    heir, worth = CAST[CAST.index(who) - 1], "--net-worth" if face % 2 else "--no-net-worth"
    return own[game] | {
        "grant": f"grant {who} {rng.choice([-2, 1, 3, 6])}",
        "transfer": f"transfer {who} {heir} {face % 3 + 1} {worth}",
        "rename": f"player rename P{who} P{who}{word}",
    }


def rating(rng, who, session):
    producer = ",".join(str(rng.randint(2, 4)) for _ in range(3))
    return f"rate {who} --session {session} --producer {producer} --peer {dice(rng, 3, 5)}"


def attempt(gm, line, stdin=None):
    result = gm.run(f"{line} --reason story --json", stdin)
    return json.loads(result.stdout) if result.exit_code == 0 else None


def begin(gm, game):
    gm.start(game, INIT.get(game, ""))
    prior = {"plot": "--prior-rolls 9:460"}.get(game, "")
    gm.script(
        "\n".join(f"character add {who} --player P{who} {SHEETS[game]} {prior}" for who in CAST)
    )


def clean(gm, game, rng, days=100):
    """Play a campaign, and return each accepted line with a wrong one that might stand for it."""
    begin(gm, game)
    lines, sessions = [], 0

    def play(line, wrong=None):
        if accepted := attempt(gm, line):
            lines.append((line, wrong))
        return accepted

    for day in (date(2025, 1, 1) + timedelta(days=offset) for offset in range(days)):
        if day.day == 1 and day.month > 1 and game == "plot":
            assert play(f"month close 2025-{day.month - 1:02} --random-choice Ash")
        if day.day % 12 == 2:
            cast = ["Ash", *rng.sample(CAST[1:], rng.randint(1, 2))]
            if game != "plot":
                cast = [*CAST, *["--same-fight"] * (day.day == 14)]
            if play(f"session add {' '.join(cast)} --on {day}"):
                sessions += 1
                if game != "plot":
                    play(foe(game, rng, sessions), foe(game, rng, sessions))
                    play(initiative(rng, sessions), initiative(rng, sessions))
                for who in cast * (game == "plot"):
                    assert play(rating(rng, who, sessions), rating(rng, who, sessions))
        elif rng.random() < (0.6 if game == "plot" else 1):
            kind, line = rng.choice(list(moves(game, rng).items()))
            # A later debt would refuse a spend that is typed late.
            if kind == "grant" and attempt(gm, f"{line} --on {day} --dry-run")["debts"]:
                continue
            slip = day - timedelta(days=rng.choice([0, 0, 3, 35]))
            play(f"{line} --on {day}", kind != "end" and f"{moves(game, rng)[kind]} --on {slip}")
    return lines


def with_mistakes(gm, game, rng, lines):
    """Type the same campaign badly: wrong entries, extra ones and late ones, each put right."""
    begin(gm, game)
    fixes = []

    def fix_everything():
        gm.script("\n".join(fixes), "--reason story")
        fixes.clear()

    for line, wrong in lines:
        mistake = rng.choice(["wrong", "extra", "late", None, None]) if wrong else None
        made = attempt(gm, wrong) if mistake in ("wrong", "extra") else None
        if made:
            number = made["entries"][0]
            fixes.append(f"{line} --replaces {number}" if mistake == "wrong" else f"void {number}")
        if mistake == "late":
            fixes.append(line)
        elif not (made and mistake == "wrong") and not attempt(gm, line):
            fix_everything()
            assert attempt(gm, line), line
        if fixes and rng.random() < 0.15 and attempt(gm, fixes[0]):
            del fixes[0]
    fix_everything()


def changes(gm, game, rng, count):
    """Scripts that add, correct, move and void entries, some of which the rules will refuse."""

    def change(rows):
        # Choosing among few entries makes corrections of corrections likely.
        row = rng.choice(rng.choice([rows, rows[-3:]]))
        number, event = row["replaces"] or row["number"], row["event"]
        day = date(2025, 1, 1) + timedelta(days=rng.randrange(100))
        lines = list(moves(game, rng).values())
        if row["kind"] == "session":
            rated = [
                str(each["number"])
                for each in rows
                if each["kind"] == "rating" and each["event"]["session"] == event["session"]
            ]
            cast = " ".join(CAST[who - 2] for who in event["characters"])
            moved = f"session add {cast} --on {day} --replaces {number}"
            return rng.choice([f"void {number} {' '.join(rated)}", moved])
        if row["kind"] == "foe":
            resized = {"plops": "--core 3", "excelsior": "--attribute 'Physical Accuracy=3'"}
            return f"foe add {resized.get(game, '--trait NTU=9')} --replaces {number}"
        if row["kind"] == "rating":
            return (
                f"{rating(rng, CAST[event['character'] - 2], event['session'])} --replaces {number}"
            )
        alike = [line for line in lines if {*row["kind"].split("-")} <= {*line.split()}] or lines
        moved = rng.choice(["", f"--on {day}"])
        added = f"{rng.choice(lines)} --on {day}"
        return rng.choice(
            [added, f"void {number}", f"{rng.choice(alike)} {moved} --replaces {number}"]
        )

    for _ in range(count):
        log = gm.json("log --from 2025-01")["entries"]
        rows = [
            row for row in log if row["status"] == "live" and row["kind"] not in ("void", "close")
        ]
        yield "\n".join(change(rows) for _ in range(rng.choice([1, 1, 2, 3])))


def answers(gm, game, options=""):
    """Everything that a player could ask, without the entry numbers."""
    found = {"standings": gm.json(f"standings {options}")["characters"]}
    for who in CAST:
        found[who] = gm.json(f"sheet {who} {options}")
        rows = gm.json(f"statement {who} {options}")["rows"]
        found[who, "statement"] = [
            (row["on"], row["lines"], row["balance"], row["net_worth"]) for row in rows
        ]
    for report in {"plot": ("dice", "stunts"), "excelsior": ("dice",)}.get(game, ()):
        found[report] = gm.json(f"{report} {options}")
    if game != "plot":
        found["turns"] = gm.json(f"order --chat {options}")["turns"]
    if game == "plot":
        found["months"] = [
            gm.json(f"month show 2025-0{month} {options}")["payouts"] for month in (1, 2, 3, 4)
        ]
    return found
