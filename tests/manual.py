"""Regenerates what the manual shows: run `python -m tests.manual`. The tests compare with it.

A `console` block's commands run in order in an empty folder. A comment `<!-- sample: GAME -->`
builds a sample campaign there, and `<!-- file: NAME -->` saves the block after it. An
`output` block holds what the `python` block before it prints. A `prompt` block is the screen of
the table prompt, after its lines and answers have been typed on a terminal.
"""

import io
import os
import re
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import click

from plotledger.cli import main, verbs
from plotledger.ledger.games import GAMES, game_named
from tests.running import GM, working_in
from tests.terminal import prompt_on

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = ROOT / "docs/commands.md"
SHARED = [verbs.ON, *verbs.WRITING, verbs.AS_OF, verbs.KNOWN_AT, verbs.BALLOTS, verbs.CHAT]
SHARED += [verbs.DROP, verbs.AGAIN, verbs.NEW_NAME]
STEP = re.compile(
    r"<!-- sample: (\w+) -->|(?:<!-- file: (\S+) -->\n)?^```(\w+)\n(.*?)^```", re.S | re.M
)


def _at_the_prompt(location, body):
    typed = re.findall(r"^(> |(?:Die|More Plot) \(.*?\): ?)(.*)", body, re.M)
    asks = [f"{ask.rstrip()} " for ask, _ in typed]
    with prompt_on(location, rows=200) as terminal:
        for (_, line), then in zip(typed, [*asks[1:], "> "], strict=True):
            terminal.enter(line, then)
        screen = terminal.text
    return screen[screen.index("\n> ") + 1 : screen.rindex("\n>")]


def with_output(page):
    gm, printed = GM("campaign.ledger"), io.StringIO()

    def step(found):
        game, file, language, body = found.groups()
        if game:
            gm.sample(game)
        elif file:
            Path(file).write_text(body, "utf-8")
        elif language == "python":
            with redirect_stdout(printed):
                exec(body, {})
        elif language == "output":
            shown = printed.getvalue()
            printed.seek(0)
            printed.truncate()
            return f"```output\n{shown}```"
        elif language == "prompt":
            if os.name != "posix":
                gm("play", "\n".join(re.findall(r"^(?:> |.*\): ?)(.*)", body, re.M)))
                return found[0]
            return f"```prompt\n{_at_the_prompt(gm.location, body)}\n```"
        elif language == "console":
            lines = re.findall(r"^\$ plotledger (.*)", body, re.M)
            shown = "".join(f"$ plotledger {line}\n{gm(line)}" for line in lines)
            return f"```console\n{shown}```"
        return found[0]

    with tempfile.TemporaryDirectory() as folder, working_in(Path(folder)):
        return STEP.sub(step, page.read_text("utf-8"))


def without_chance(text):
    """Mask what differs from run to run: hashes, today's date and time, and a path's separator."""
    return re.sub(r"[0-9a-f]{64}|(?!2026-0)\d{4}-\d\d-\d\d(?: at \d\d:\d\d)?", "...", text).replace(
        "\\", "/"
    )


def leaves(commands, prefix=""):
    for command in commands:
        if isinstance(command, click.Group):
            yield from leaves(command.commands.values(), f"{command.name} ")
        else:
            yield prefix + command.name, command


def _options(options, context):
    rows = filter(None, (option.get_help_record(context) for option in options))
    cells = "".join(f"| `{flags.replace('|', chr(92) + '|')}` | {text} |\n" for flags, text in rows)
    return f"| Option | Meaning |\n| --- | --- |\n{cells}\n" if cells else ""


def _entry(name, command):
    context = click.Context(command, info_name=name)
    usage = " ".join([name, *command.collect_usage_pieces(context)[1:]])
    shared = ", ".join(f"`{each.opts[0]}`" for each in command.shared if each in SHARED)
    text = "\n".join(line.strip() for line in command.help.strip().splitlines())
    examples = "\n".join(line.strip() for line in command.epilog.splitlines()[2:])
    own = _options(
        [each for each in command.params if isinstance(each, click.Option) and each not in SHARED],
        context,
    )
    also = f"Shared options: {shared}.\n\n" if shared else ""
    return f"### `{usage}`\n\n{text}\n\n```sh\n{examples}\n```\n\n{own}{also}"


def sections():
    context = click.Context(main.root)
    everywhere = dict(leaves(main.root.get_command(context, name) for name in main.COMMON))
    games = {
        game_named(game).title: dict(leaves(main.commands_of(game).values())) for game in GAMES
    }
    for name, command in list(next(iter(games.values())).items()):
        if all(own.get(name) is command for own in games.values()):
            everywhere[name] = command
            for own in games.values():
                del own[name]
    return {"every game": everywhere, **games}


def reference():
    text = "# Command reference\n\nEvery command and option, generated from `--help`. "
    text += "If you are new, start with\n[Running a campaign](campaign.md).\n\n"
    text += f"## Shared options\n\n{_options(SHARED, click.Context(main.root))}"
    for title, commands in sections().items():
        text += f"## In {title}\n\n" + "".join(_entry(*each) for each in commands.items())
    return text.rstrip() + "\n"


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")
    for page in PAGES:
        text = with_output(page)
        if without_chance(text) != without_chance(page.read_text("utf-8")):
            page.write_text(text, "utf-8")
