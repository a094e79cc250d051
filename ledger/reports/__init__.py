"""What people read. Each function returns a typed record, whose `blocks` are its sentences."""

from typing import TYPE_CHECKING

from plotledger.ledger.lazy import names_on_demand
from plotledger.ledger.reports.characters import (
    CharacterSheet,
    Standings,
    Statement,
    sheet,
    standings,
    statement,
)
from plotledger.ledger.reports.presenter import GameSheet
from plotledger.ledger.text.report import (
    RIGHT_TO_LEFT,
    WIDTH,
    Block,
    Detail,
    Heading,
    Report,
    Seal,
    Table,
    plain,
    safe,
)
from plotledger.ledger.text.words import cited, counted, listed, signed

if TYPE_CHECKING:
    from plotledger.ledger.reports.audits import Replay, Verification, replay, verification
    from plotledger.ledger.reports.charts import Chart
    from plotledger.ledger.reports.differences import Diff, diff
    from plotledger.ledger.reports.entry_log import Log, log
    from plotledger.ledger.reports.explanations import explain
    from plotledger.ledger.reports.files import (
        Exported,
        ExportFormat,
        Restored,
        Started,
        export_to_file,
        export_to_stream,
        started,
    )
    from plotledger.ledger.reports.receipts import ReceiptReport, receipt
    from plotledger.ledger.reports.rule_table import RulesInForce, rules
    from plotledger.ledger.reports.sheet_files import sheet_file
    from plotledger.ledger.store.transfer import PRIVATE
    from plotledger.ledger.text.chat import chat
    from plotledger.ledger.text.narrow import fitted
else:
    __getattr__ = names_on_demand(
        __name__,
        {
            "reports.audits": "Replay Verification replay verification",
            "reports.charts": "Chart",
            "reports.differences": "Diff diff",
            "reports.entry_log": "Log log",
            "reports.explanations": "explain",
            "reports.files": (
                "Exported ExportFormat Restored Started export_to_file export_to_stream started"
            ),
            "reports.receipts": "ReceiptReport receipt",
            "reports.rule_table": "RulesInForce rules",
            "reports.sheet_files": "sheet_file",
            "store.transfer": "PRIVATE",
            "text.chat": "chat",
            "text.narrow": "fitted",
        },
    )

__all__ = [
    "PRIVATE",
    "RIGHT_TO_LEFT",
    "WIDTH",
    "Block",
    "CharacterSheet",
    "Chart",
    "Detail",
    "Diff",
    "ExportFormat",
    "Exported",
    "GameSheet",
    "Heading",
    "Log",
    "ReceiptReport",
    "Replay",
    "Report",
    "Restored",
    "RulesInForce",
    "Seal",
    "Standings",
    "Started",
    "Statement",
    "Table",
    "Verification",
    "chat",
    "cited",
    "counted",
    "diff",
    "explain",
    "export_to_file",
    "export_to_stream",
    "fitted",
    "listed",
    "log",
    "plain",
    "receipt",
    "replay",
    "rules",
    "safe",
    "sheet",
    "sheet_file",
    "signed",
    "standings",
    "started",
    "statement",
    "verification",
]
