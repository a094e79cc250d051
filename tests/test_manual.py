"""If these fail after a change of wording, run `python -m tests.manual`."""

import re

import pytest

from tests import manual


def test_the_command_reference_is_current():
    assert manual.REFERENCE.read_text("utf-8") == manual.reference()


@pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: page.name)
def test_the_commands_on_a_page_print_what_it_shows(page):
    shown = page.read_text("utf-8")
    assert manual.without_chance(manual.with_output(page)) == manual.without_chance(shown)
    links = re.findall(r"\]\(([^)#]+)", shown)
    assert [link for link in links if not (page.parent / link).exists()] == []
