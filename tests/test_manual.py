"""If these fail after a change of wording, run `python -m tests.manual`."""

import re
import subprocess
import sys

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


def test_the_python_examples_need_no_click():
    examples = re.findall(
        r"```python\n(.*?)```", (manual.ROOT / "docs/api.md").read_text("utf-8"), re.S
    )
    program = "\n".join(["import sys; sys.modules['click'] = None", *examples])
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", program], capture_output=True)
    assert (done.returncode, b"Nova rolled 57" in done.stdout) == (0, True), done.stderr
