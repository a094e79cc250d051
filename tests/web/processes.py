"""A server in a process of its own, on loopback."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

HOST = "127.0.0.1"


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def _is_listening(port):
    with socket.socket() as caller:
        return not caller.connect_ex((HOST, port))


@contextmanager
def listening(command, port, **options):
    """The process, once it takes connections. It is killed at the end, with no time to tidy up."""
    command = [*command, "--host", HOST, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as server:
        try:
            while not _is_listening(port):
                assert server.poll() is None, f"{command} ended by itself"
                time.sleep(0.005)
            yield server
        finally:
            server.kill()


def peak_of(process):
    """The most memory that it has held so far, in MB. Only Linux tells it this way."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
