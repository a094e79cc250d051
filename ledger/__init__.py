"""The Python API, of which the command line is one client. See docs/api.md."""

from plotledger.ledger import commands
from plotledger.ledger.api import Ledger
from plotledger.ledger.audit import Verdict, verify
from plotledger.ledger.command import Command
from plotledger.ledger.errors import Damaged, Refusal, Unconfirmed
from plotledger.ledger.receipt import Receipt
from plotledger.ledger.view import View

__all__ = [
    "Command",
    "Damaged",
    "Ledger",
    "Receipt",
    "Refusal",
    "Unconfirmed",
    "Verdict",
    "View",
    "commands",
    "verify",
]
