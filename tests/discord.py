"""A stand-in for Discord on loopback, which accepts, refuses, throttles and hangs."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "hush-hush_TOKEN"


def reply(status, body=None, **headers):
    """By default the body repeats the URL, as an error page might."""

    def answer(request):
        data = json.dumps(body or {"message": request.path}).encode()
        request.send_response(status)
        usual = {"Content_Type": "application/json", "Content_Length": len(data)}
        for name, value in (usual | headers).items():
            request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(data)

    return answer


def accept(request):
    with request.server.changed:
        request.server.posts.append(request.message["content"])
        request.server.changed.notify_all()
    reply(200, {"id": "1"})(request)


def hang(request):
    request.server.released.wait()


def drip(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
    while not request.server.released.wait(0.02):
        request.wfile.write(b".")


class Request(BaseHTTPRequestHandler):
    def do_POST(self):
        self.message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        fits = 0 < len(self.message["content"].encode("utf-16-le")) // 2 <= 2000
        with self.server.changed:
            self.server.requests.append(self)
            answer = self.server.next.pop(0) if self.server.next else accept
            self.server.changed.notify_all()
        with suppress(ConnectionError):
            (answer if fits else reply(400))(self)

    def log_message(self, *_):
        pass


class Discord(ThreadingHTTPServer):
    """It gives the answers in `next`, and then accepts. `posts` are what it accepted."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Request)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/123/{TOKEN}"
        self.next, self.requests, self.posts = [], [], []
        self.changed, self.released = threading.Condition(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def wait_until(self, condition):
        with self.changed:
            assert self.changed.wait_for(condition, timeout=60), self.posts

    def news(self, gm):
        """Announce, and return what that posted."""
        before = len(self.posts)
        gm(f"announce --webhook {self.url}")
        return self.posts[before:]
