"""A line to the tests' own PostgreSQL server, which can be cut in the middle of a write."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Line:
    def __init__(self, url):
        parts = urlsplit(url)
        self._server = parts.hostname, parts.port or 5432
        self._listener = socket.create_server(("127.0.0.1", 0))
        here = f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = f"{parts._replace(netloc=here).geturl()}&sslmode=disable&gssencmode=disable"
        self.up, self._fault, self.cuts = True, None, 0
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(
        self,
        words=b"INSERT INTO",
        *,
        after=b"",
        delivered=True,
        stays_down=False,
        then=lambda: None,
    ):
        """Cut the line at the next statement with these words: before it, or before its answer."""
        self._fault, self._after = (words, delivered, stays_down, then), after

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                if not self.up:
                    client.close()
                    continue
                server, muted = socket.create_connection(self._server), threading.Event()
                for relay in self._requests, self._answers:
                    threading.Thread(
                        target=relay, args=(client, server, muted), daemon=True
                    ).start()

    def _requests(self, client, server, muted):
        with suppress(OSError):
            while data := client.recv(1 << 16):
                if self._fault and self._after in data:
                    self._after = b""
                if self._fault and not self._after and self._fault[0] in data:
                    muted.set()
                    if not self._fault[1]:
                        break
                server.sendall(data)
        with suppress(OSError):
            server.shutdown(socket.SHUT_WR)

    def _answers(self, client, server, muted):
        with client, server, suppress(OSError):
            while data := server.recv(1 << 16):
                if not muted.is_set():
                    client.sendall(data)
                # The server is ready again, so the statement has taken effect.
                elif data.endswith(b"Z\0\0\0\5I"):
                    break
            if muted.is_set():
                (*_, stays_down, then), self._fault = self._fault, None
                self.up, self.cuts = not stays_down, self.cuts + 1
                then()
            client.shutdown(socket.SHUT_RDWR)
