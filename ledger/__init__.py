"""The Python API, of which the command line is one client. See docs/api.md."""

from plotledger.ledger import commands
from plotledger.ledger.api import Ledger, Receipt
from plotledger.ledger.audit import Verdict, verify
from plotledger.ledger.command import Command
from plotledger.ledger.errors import Damaged, Refusal
from plotledger.ledger.view import View

__all__ = [
    "Command",
    "Damaged",
    "Ledger",
    "Receipt",
    "Refusal",
    "Verdict",
    "View",
    "commands",
    "verify",
]
