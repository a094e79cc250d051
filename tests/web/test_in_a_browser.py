"""What only a browser shows: Back, double taps, live pages, keys, and a narrow screen."""

import re

import pytest

ROLL = re.compile("^Roll$")
LONG = "Donaudampfschifffahrtsgesellschaftskapitän " * 2


def rolls(gm):
    return gm.dice()["Ana"][0]


def test_a_double_tap_a_reload_and_back_roll_once(site, screen):
    ana, before = screen().join(site.link("Ana")), rolls(site.gm)
    ana.tab("Roll")
    ana.choose("Flight")
    with ana.next_page():
        ana.main.get_by_role("button", name=ROLL).dblclick()
    die = ana.page.locator("#last-roll .die").inner_text()
    ana.page.reload()
    ana.page.go_back()
    ana.choose("Agility")
    ana.tap(ROLL)
    ana.sees("already been sent")
    assert (ana.page.locator("#last-roll .die").inner_text(), rolls(site.gm)) == (die, before + 1)
    ana.choose("Agility")
    ana.tap(ROLL)
    assert rolls(site.gm) == before + 2


@pytest.mark.slow
def test_back_from_a_cast_ballot_shows_no_error_and_no_score(site, screen):
    ana = screen().join(site.link("Ana"))
    ana.tap("Rate them")
    for score in ana.main.locator("[value='4']").all():
        score.check()
    ana.tap("Review", "Cast my ballot")
    for _ in range(2):
        ana.page.go_back()
        ana.sees("Your ballot is in")


@pytest.mark.slow
def test_the_dice_open_and_a_roll_appears_without_a_tap_or_the_loss_of_one(sample, serve, screen):
    ana = screen().join(serve(sample).link("Ana"))
    ana.tab("Roll")
    ana.sees("not in a session tonight")
    sample("session add Nova Basalt")
    ana.choose("Flight")
    ana.fill("Your own die", 7)
    sample("roll Basalt 88 --trait Strength")
    ana.sees("Strength", "#toast")
    assert ana.main.get_by_label("Flight").is_checked()
    assert ana.main.get_by_label("Your own die").input_value() == "7"


@pytest.mark.slow
def test_a_page_says_when_it_is_cut_off_and_ends_with_its_link(site, screen):
    ana = screen().join(site.link("Ana"))
    ana.page.context.set_offline(True)
    ana.sees("out of reach", "body")
    ana.page.context.set_offline(False)
    site.gm("invite Ana --revoke")
    ana.sees("You need a link")


@pytest.mark.slow
def test_the_token_is_in_no_address_that_is_requested_or_left_in_the_bar(site, screen):
    phone, link, asked = screen(), site.link("Ana"), []
    phone.page.on("request", lambda request: asked.append(f"{request.url} {request.headers}"))
    phone.page.goto(link)
    phone.page.reload()
    assert phone.page.url == f"{site.url}/join"
    phone.tap("Join the table")
    phone.sees("Nova")
    assert [each for each in asked if link.partition("#")[2] in each] == []
    assert phone.page.evaluate("document.cookie") == ""


@pytest.mark.slow
def test_a_player_with_no_script_and_only_a_keyboard_can_join_and_roll(site, screen):
    ana, before = screen(java_script_enabled=False), rolls(site.gm)
    ana.page.goto(link := site.link("Ana"))
    ana.fill("Paste the link", link)
    ana.tap("Join the table")
    ana.tab("Roll")
    ana.main.get_by_label("Fighting").focus()
    for key in "ArrowDown", "Tab", "Tab", "Space", "Tab", "4", "2":
        ana.page.keyboard.press(key)
    with ana.next_page():
        ana.page.keyboard.press("Enter")
    ana.sees("42 on the die and 1 Plot", "#last-roll")
    ana.sees("Agility", "#last-roll")
    assert rolls(site.gm) == before + 1


FAULTS = """() => {
  const shown = (query) => [...document.querySelectorAll(query)].filter((e) => e.checkVisibility());
  const targets = shown("nav a, .button, .rows a[href], summary, label:has(input), select");
  const small = targets.filter((each) => each.getBoundingClientRect().height < 44);
  const unnamed = shown("input, select, textarea").filter((each) => !each.labels.length);
  const wide = document.documentElement.scrollWidth > innerWidth ? [document.body] : [];
  return [...small, ...unnamed, ...wide].map((each) => each.outerHTML.slice(0, 80));
}"""


@pytest.mark.slow
@pytest.mark.parametrize("who", ["Ana", "GM"])
def test_with_long_names_each_page_fits_and_has_large_labelled_targets(site, screen, who):
    site.gm(f"dispute open Nova --entry 32 --text '{LONG}'")
    site.gm(f"story Nova power '{LONG}' 20 --reason '{LONG}'")
    site.gm(f"character rename Nova '{LONG}'")
    site.gm(f"roll Nova --trait '{LONG}' --spend")
    phone, waiting, seen = screen().join(site.link(who)), ["/"], set()
    while waiting:
        # One page of each kind is enough.
        if (kind := re.sub(r"\d+|\?.*", "", path := waiting.pop(0))) in seen:
            continue
        seen.add(kind)
        assert phone.page.goto(site.url + path).ok
        assert (path, phone.page.evaluate(FAULTS)) == (path, [])
        links = "[...document.links].filter((a) => !a.hasAttribute('download')).map((a) => a.href)"
        waiting += (each.removeprefix(site.url) for each in phone.page.evaluate(links))
    assert {"/do/ballot", "/characters//months/-", "/entries/", "/days/--"} < seen
