"""The table prompt on a pseudo-terminal, with an emulator to say what its screen shows."""

import os
from contextlib import closing, contextmanager

import pexpect
import pyte

from tests.running import PLOTLEDGER

COLUMNS = 80


class Terminal:
    def __init__(self, words, rows):
        environment = os.environ | {"TERM": "xterm", "COLUMNS": str(COLUMNS)}
        self.process = pexpect.spawn(PLOTLEDGER, words, dimensions=(rows, COLUMNS), env=environment)
        self.process.delaybeforesend = None
        self.screen = pyte.Screen(COLUMNS, rows)
        # The prompt asks where the cursor is, and draws its status line only once it knows.
        self.screen.write_process_input = self.process.send
        self._stream = pyte.ByteStream(self.screen)
        self.keys = 0

    def close(self):
        self.process.close()

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def read(self):
        try:
            self._stream.feed(chunk := self.process.read_nonblocking(1 << 16, timeout=30))
        except pexpect.ExceptionPexpect as error:
            raise AssertionError(f"The screen stayed like this:\n{self.text}") from error
        return chunk

    def press(self, keys):
        self.keys += len(keys)
        self.process.send(keys)

    def wait_for(self, text):
        while text not in self.text:
            self.read()

    def wait_at(self, start):
        """Until the cursor stands after this text, with nothing else on its line."""
        cursor = self.screen.cursor
        while (self.screen.display[cursor.y].rstrip(), cursor.x) != (start.rstrip(), len(start)):
            self.read()

    def enter(self, line, then="> "):
        """Type a line, and wait for the next prompt or question."""
        if line:
            before = self.screen.display[self.screen.cursor.y][: self.screen.cursor.x]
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
