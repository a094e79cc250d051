"""Phones with a real browser."""

from contextlib import contextmanager
from pathlib import Path

PHONE = {"width": 360, "height": 700}


class Screen:
    """Taps by what is written on the page. Anything in the console fails the test."""

    def __init__(self, page):
        self.page, self.main, self.complaints = page, page.locator("main"), []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.complaints.append(error))
        page.on("dialog", lambda dialog: self.complaints.append(dialog))
        # Chromium reports every refusal's status there too.
        page.on(
            "console",
            lambda said: "Failed to load" in said.text or self.complaints.append(said.text),
        )

    def join(self, link):
        self.page.goto(link)
        self.tap("Join the table")
        return self

    def open_file(self, path):
        self.page.goto(Path(path).absolute().as_uri())
        return self

    def next_page(self):
        """Each tap first rewrites the address, which Playwright would take for the navigation."""
        return self.page.expect_event("load")

    def tap(self, *labels):
        """Each one leads to a new page."""
        for label in labels:
            with self.next_page():
                self.main.locator("a, button").filter(has_text=label).first.click()

    def tab(self, label):
        with self.next_page():
            self.page.get_by_role("navigation").get_by_text(label).click()

    def choose(self, *labels):
        for label in labels:
            self.main.get_by_label(label).first.check()

    def fill(self, label, text):
        self.main.get_by_label(label).fill(str(text))

    def sees(self, text, where="main"):
        self.page.locator(where).get_by_text(text).first.wait_for()


@contextmanager
def screens(browser):
    """Yields a function that opens a phone with no cookies."""
    opened = []

    def screen(**options):
        context = browser.new_context(viewport=PHONE, reduced_motion="reduce", **options)
        opened.append(Screen(context.new_page()))
        return opened[-1]

    yield screen
    for each in opened:
        each.page.context.close()
    assert [said for each in opened for said in each.complaints] == []
