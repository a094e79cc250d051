"""The table prompt on a pseudo-terminal, with an emulator to say what its screen shows."""

import os
import select
import subprocess
from contextlib import closing, contextmanager, suppress

import pyte

from tests.running import PLOTLEDGER

COLUMNS = 80


class Terminal:
    def __init__(self, words, rows):
        # Windows has no such module, and the manual's tests import this one there too.
        import termios

        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (rows, COLUMNS))
        self.process = subprocess.Popen(
            [PLOTLEDGER, *words],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm", "COLUMNS": str(COLUMNS)},
        )
        os.close(theirs)
        self.screen = pyte.Screen(COLUMNS, rows)
        # The prompt asks where the cursor is, and draws its status line only once it knows.
        self.screen.write_process_input = self._send
        self._stream = pyte.ByteStream(self.screen)
        self.keys = 0

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def _send(self, text):
        os.write(self._ours, text.encode())

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def _line(self):
        """The one that the cursor is on. `display` would draw every line to give it."""
        cells = self.screen.buffer[self.screen.cursor.y]
        return "".join(cells[column].data for column in range(COLUMNS))

    def read(self):
        chunk = b""
        if select.select([self._ours], [], [], 30)[0]:
            with suppress(OSError):
                chunk = os.read(self._ours, 1 << 16)
        assert chunk, f"The screen stayed like this:\n{self.text}"
        self._stream.feed(chunk)
        return chunk

    def press(self, keys):
        self.keys += len(keys)
        self._send(keys)

    def wait_for(self, text):
        while text not in self.text:
            self.read()

    def wait_at(self, start):
        """Until the cursor stands after this text, with nothing else on its line."""
        while (self._line.rstrip(), self.screen.cursor.x) != (start.rstrip(), len(start)):
            self.read()

    def enter(self, line, then="> "):
        """Type a line, and wait for the next prompt or question."""
        if line:
            before = self._line[: self.screen.cursor.x]
            self.press(line)
            self.wait_at(before + line)
        self.press("\r")
        while b"\n" not in self.read():
            pass
        self.wait_at(then)


@contextmanager
def prompt_on(location, rows=30):
    with closing(Terminal(["--ledger", str(location), "play"], rows)) as terminal:
        terminal.wait_at("> ")
        yield terminal
