"""Asking whoever is typing for one more value."""

import sys
from collections.abc import Callable
from typing import Protocol

import click

from plotledger.ledger.reports import safe


class Ask(Protocol):
    def __call__[T](self, question: str, parse: Callable[[str], T]) -> T:
        """`parse` raises `ValueError` for a bad answer. Raises `click.Abort` if none will come."""


def asking_until_answered(read: Callable[[str], str]) -> Ask:
    def ask[T](question: str, parse: Callable[[str], T]) -> T:
        while True:
            try:
                return parse(read(question).strip())
            except ValueError as error:
                click.echo(safe(error), err=True)

    return ask


def _read_line(question: str) -> str:
    try:
        return str(click.prompt(question, "", show_default=False))
    except click.Abort:
        click.echo()
        raise


def ask_on_terminal() -> Ask | None:
    is_seen = all(each and each.isatty() for each in (sys.stdin, sys.stdout))
    return asking_until_answered(_read_line) if is_seen else None
