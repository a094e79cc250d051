"""A night of each game that uses every form, and ways to look at what it leaves behind."""

import re
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from plotledger.data.events import kind_of
from plotledger.ledger import Ledger
from tests.web.serving import fields_of

# In each, character 2 is Ana's and character 3 is Ben's.
CASTS = {
    "plot": "Nova Basalt Tinker Wren",
    "plops": "Comet Marlow",
    "excelsior": "Volt Anvil",
    "astrocross": "Kestrel Orrery",
}


class Clock:
    def __init__(self):
        self.set("2026-04-04 19:00")

    def set(self, text):
        self._time = datetime.fromisoformat(text).replace(tzinfo=UTC)

    def __call__(self):
        return self._time


class Dice:
    """They never show their highest face, which some games roll again."""

    rolled = 0

    def __call__(self, sides):
        self.rolled += 1
        return max(1, sides * 2 // 5)


class Table:
    """A served campaign. `table["Ana"]` is her phone, and Sam is a guest."""

    def __init__(self, site, dice):
        self.site, self.gm, self.dice, self.phones = site, site.gm, dice, {}

    def __getitem__(self, name):
        if name not in self.phones:
            self.phones[name] = self.site.phone(name, "guest" if name == "Sam" else "player")
        return self.phones[name]

    def stored(self):
        """All that a request could change: the chain, the ballot box and the seats."""
        with Ledger(self.gm.location) as ledger:
            return ledger.store.last(), ledger.store.private()

    def entries(self, after=0):
        with Ledger(self.gm.location) as ledger:
            book = ledger.book()
            return [book.entry(number + 1) for number in range(after, book.last)]

    def address(self, step):
        """In a step's address, {roll} stands for the last roll, and so for each kind of entry."""
        entries = self.entries() if "{" in step.form else ()
        return "/do/" + step.form.format_map({kind_of(e.event): e.original for e in entries})

    def ready(self, step):
        return ready(self[step.seat], self.address(step), **step.answers)


def ticket(page):
    return page.html.xpath("//input[@name='ticket']/@value")[0]


def form_on(page):
    """The page's own form, apart from the buttons around it."""
    forms = [each for each in page.html.forms if urlsplit(each.action).path == page.path]
    assert forms, f"{page.response.url} has no form: {page.text}"
    return forms[0]


def fields_on(page):
    return fields_of(form_on(page))


def ready(phone, address, **answers):
    """Fill a form in and pass any review. Returns what its last button would send."""
    page = phone.get(address)
    assert {*answers} <= {*form_on(page).inputs.keys()}, address
    fields, button = fields_on(page) | answers, form_on(page).xpath(".//button")[0]
    if "Review" in button.text_content():
        page = phone.post(address, fields)
        assert page.status == 200, page.text
        fields, button = fields_on(page), form_on(page).xpath(".//button")[0]
    return address, fields | (
        {button.get("name"): button.get("value")} if button.get("name") else {}
    )


def send(phone, address, **answers):
    page = phone.post(*ready(phone, address, **answers))
    assert went_through(page), page.text
    return page


def went_through(page):
    return page.status == 200 and [each.status_code for each in page.response.history] == [303]


def scores(score, *characters):
    return {f"{who}-{category}": str(score) for who in characters for category in range(3)}


def crawl(phone, skipped=()):
    """Yields each page that links lead to. Of those that look back, one of each shape will do."""
    waiting, seen = ["/"], {"/", *skipped}
    while waiting:
        yield (page := phone.get(waiting.pop()))
        for link in page.html.xpath("//a/@href"):
            address = urljoin(page.path, link)
            key = re.sub(r"\d+", "0", address) if "known_at" in address else address
            if key not in seen:
                seen.add(key)
                waiting.append(address)


class Step(NamedTuple):
    seat: str
    form: str
    # Words from the log's line for what it writes. Empty if it only changes the ballot box.
    writes: str
    answers: dict


def step(seat, form, writes, **answers):
    return Step(seat, form, writes, answers)


def granted(form, asked, bought, **answers):
    return [step("Ana", form, asked, **answers), step("GM", "approve?number={request}", bought)]


def _around(asking, *steps, roll="roll"):
    """What every game has, around its own steps. `roll` is the kind of its rolls."""
    return [
        step("GM", "grant", "200", who="2", amount="200", reason="A windfall"),
        *steps,
        asking,
        step("GM", "decline?number={request}", "declined", reason="Not this year"),
        asking,
        step("Ana", "withdraw?number={request}", "withdrawn"),
        step("Ana", f"dispute?character=2&entry={{{roll}}}", "Cocked", text="Cocked"),
        step("GM", "settle?number={dispute}", "settled", reason="It stands", amount="1"),
        step("Ana", "dispute?character=2&month=2026-02", "Too little", text="Too little"),
        step("GM", "transfer", "gave 1", giver="2", who="3", amount="1", reason="A loan"),
        step("GM", "undo?entry={transfer}", "Repaid", how="entry", reason="Repaid"),
        step("GM", "rename-player", "Benedict", player="Ben", name="Benedict"),
        step("GM", "undo?entry={grant}", "Too kind", how="entry", reason="Too kind"),
        step("GM", "session", "Encore", who="3", title="Encore"),
    ]


def _fight(ratings, *steps):
    """A foe comes, is corrected, fights and goes. The steps can call him {foe}."""
    return [
        step("GM", "foe", "Imp", name="Imp", **ratings),
        step("GM", "foe?entry={foe}", "Imp", note="Fears salt"),
        *steps,
        step("GM", "condition?character={foe}", "dazed", other="dazed"),
        step("GM", "recover?character={foe}&condition=dazed", "no longer dazed"),
        step("GM", "foe?like={foe}", "Elf", name="Elf"),
        step("GM", "remove-foe?character={foe}", "Elf left"),
    ]


SPEND = granted("spend?character=2", "a map", "a map", purpose="a map", amount="2")
NIGHTS = {
    "plot": _around(
        step("Ana", "contact?character=2", "Quill", name="Quill"),
        step("Ana", "roll?character=2", "Flight 40", what="trait:Flight", announce="1"),
        step("Ana", "add-plot?entry={roll}&spend=3", "3 Plot"),
        step("Ana", "stunt?character=2", "Fog Bank", name="Fog Bank", power="Cold Generation"),
        step("GM", "correct-die?entry={stunt}", "77", die="77", reason="Misread"),
        step("Ana", "advance?character=2&trait=Agility", "Agility"),
        *granted("contact?character=2", "Mags", "Mags", name="Mags"),
        *granted("talent?character=2", "Law", "Law", name="Law", teacher="Mags"),
        *granted("ally?character=2", "The Watch", "The Watch", name="The Watch", resources="Good"),
        *granted("power?character=2", "Glow", "Glow", name="Glow", rank="2"),
        *granted("nominate", "Mind the gap", "Mind the gap", who="3", quote="Mind the gap"),
        step("Ben", "ballot?session=5", "", **scores(1, 2, 4, 5)),
        step("GM", "reset-box?session=5", "", reason="Too early"),
        step("Ana", "ballot?session=5", "", **scores(4, 3, 4, 5)),
        step("GM", "ballot?session=5", "", **scores(3, 2, 3, 4, 5)),
        step("GM", "close-box?session=5", "Producer and 1 peer"),
        step("GM", "close-month?month=2026-03", "Payout"),
    ),
    "plops": _around(
        SPEND[0],
        step("Ana", "roll?character=2", "Courage", stat="Courage", boosts="1"),
        *_fight(
            {"core": "3", "stat": "Strength 2\nWits=-1", "skill": "Biting 4"},
            step("GM", "roll?character={foe}", "Imp rolled Strength", stat="Strength"),
            step("Ana", "roll?character=2&target={foe}", "loses to Imp's 10"),
        ),
        step("GM", "end-episode?session=3", "ended"),
        step("Ana", "advance?character=2&trait=Athletic&to=2", "Athletic"),
        *granted("trait?character=2", "Juggling", "Juggling", name="Juggling", kind="talent"),
        *granted("skill?character=2", "Knots", "Knots", name="Knots"),
        *granted("prop?character=2", "Lantern", "Lantern", name="Lantern"),
        *SPEND,
        step("GM", "grant", "Over the cap", who="3", amount="-5", reason="Over the cap"),
        step("GM", "grant", "A tip", who="2", amount="1", reason="A tip"),
    ),
    "excelsior": _around(
        SPEND[0],
        *_fight(
            {"attribute": "Physical Power 5", "others": "2", "power": "Armour 1"},
            step("GM", "initiative", "Imp", **{"die-2": "3"}),
            step(
                "Ana",
                "attack?character=2&target={foe}",
                "damage 8",
                power="Lightning",
                null="6 2",
                dice="1 1 1 1 1 1",
            ),
            step(
                "GM",
                "attack?character={foe}&target=3",
                "Imp attacked Anvil",
                power="Physical Power",
            ),
        ),
        step("Ana", "roll?character=2", "Lightning", trait="Lightning"),
        step("GM", "damage", "Volt", who="2", rating="9"),
        step("GM", "heal", "Volt", who="2", amount="1"),
        *SPEND,
    ),
    "astrocross": _around(
        SPEND[0],
        step("Ana", "exhaustion?character=2", "Fail", result="Fail"),
        *_fight(
            {"trait": "AGI 4+, Endurance 3", "power": "Jets 2"},
            step("GM", "initiative", "Imp", **{"die-2": "3"}),
            step(
                "Ana", "roll?character=2&target={foe}", "against Imp (Agility): Cyan", result="Cyan"
            ),
            step("GM", "exhaustion?character={foe}", "Imp checked", result="Cyan"),
        ),
        step("GM", "panels", "3 Panels", count="3"),
        *granted(
            "ability?character=2",
            "Jets",
            "running +1",
            name="Jets",
            kind="power",
            amount="9",
            running="1",
        ),
        step("Ana", "advance?character=2&trait=STR&to=4", "4"),
        *SPEND,
        roll="action",
    ),
}
