"""A whole message from `--chat`, pasted into the seal check."""

from tests.web.test_check import HONEST, verdict


def test_the_check_takes_a_close_as_it_was_posted(sample, standings):
    sample.script("character add Moth --player Mo\naward Moth dialog", "--on 2026-03-20")
    message = sample("month close 2026-03 --chat")
    phone = standings(sample)
    phone.tap("Check a seal")
    assert verdict(phone, message).startswith(HONEST)
