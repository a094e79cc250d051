"""The real server in a thread, and phones without a browser that fill in its real forms."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx
import lxml.html

from plotledger.ledger import Ledger, table
from plotledger.web.site.server import Server
from tests.published import words


def fields_of(form):
    # For these lxml would send "on", where a browser sends nothing.
    empty, fields = form.xpath(".//input[@checked and @value='']/@name"), {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append("" if name in empty else value)
    return fields


class Page:
    def __init__(self, phone, response):
        self.phone, self.response, self.status = phone, response, response.status_code
        self.html = lxml.html.document_fromstring(
            response.text or "<p>", base_url=str(response.url)
        )
        self.text = words(self.html.body)
        self.path = response.url.path

    def _labelled(self, tag, label):
        found = [each for each in self.html.iter(tag) if label in words(each)]
        assert found, f"No {tag} says {label!r} in: {self.text}"
        return found[0]

    def follow(self, label):
        return self.phone.get(self._labelled("a", label).get("href"))

    def filled(self, button, **values):
        """The address and the fields that pressing a button would send."""
        pressed = self._labelled("button", button)
        fields = fields_of(form := next(pressed.iterancestors("form")))
        if pressed.get("name"):
            fields[pressed.get("name")] = pressed.get("value")
        return form.action or str(self.response.url), fields | values

    def form(self, path):
        """The address and the fields of the form that is sent to a path, as it is shown."""
        [form] = (each for each in self.html.forms if httpx.URL(each.action).path == path)
        return form.action, dict(form.form_values())

    def press(self, button, **values):
        return self.phone.post(*self.filled(button, **values))


class Phone:
    def __init__(self, url):
        self.client = httpx.Client(
            base_url=url, follow_redirects=True, trust_env=False, verify=False, timeout=60
        )

    def get(self, path, **options):
        return Page(self, self.client.get(path, **options))

    def post(self, path, fields, **options):
        return Page(self, self.client.post(path, data=fields, **options))

    def join(self, link):
        self.post("/join", {"token": link})
        return self


class Served:
    """`options` are those of `Ledger`, such as its clock and its dice."""

    def __init__(self, gm, public_url=None, **options):
        self.gm, self._phones = gm, []
        self.server = Server(partial(Ledger, gm.location, **options), "127.0.0.1", 0, public_url)
        self.url = f"http://127.0.0.1:{self.server.port}"
        self._thread = threading.Thread(target=self.server.run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        for phone in self._phones:
            phone.client.close()
        self.server.stop()
        self._thread.join()

    def stranger(self):
        self._phones.append(Phone(self.url))
        return self._phones[-1]

    def link(self, name, role="player"):
        with Ledger(self.gm.location) as ledger:
            return table.invite(ledger, self.url, "gm" if name == "GM" else role, name).url

    def phone(self, name, role="player"):
        """It has joined by a new link. The name GM gives the GM's."""
        return self.stranger().join(self.link(name, role))


@contextmanager
def static_host(folder):
    """Yields its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
