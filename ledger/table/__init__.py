"""The table: seats, what each may see and do, requests and disputes. See docs/api.md."""

from plotledger.data.private import Role, Seat
from plotledger.ledger.table import refusals
from plotledger.ledger.table.announcing.announcer import Announced, Announcer, unannounced
from plotledger.ledger.table.announcing.follower import Follower
from plotledger.ledger.table.announcing.webhook import Webhook
from plotledger.ledger.table.answers import Approve, Decline, OpenDispute, SettleDispute, Withdraw
from plotledger.ledger.table.forms import Answers, Field, Form
from plotledger.ledger.table.game_table import Result
from plotledger.ledger.table.inbox_items import Inbox, Item, inbox, item_of
from plotledger.ledger.table.live import LiveCampaign, SharedLedger
from plotledger.ledger.table.moves import Move
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.table.seats import Invitation, invite, revoke
from plotledger.ledger.table.sending import (
    MainEntry,
    Review,
    after_refusal,
    already_sent,
    form_for,
    main_entry,
    move_for,
    review,
    send,
)
from plotledger.ledger.table.session_in_play import SessionInPlay
from plotledger.ledger.table.site_address import last_address, remember_address
from plotledger.ledger.table.table_view import TableView

__all__ = [
    "Announced",
    "Announcer",
    "Answers",
    "Approve",
    "Decline",
    "Field",
    "Follower",
    "Form",
    "Inbox",
    "Invitation",
    "Item",
    "LiveCampaign",
    "MainEntry",
    "Move",
    "OpenDispute",
    "Result",
    "Review",
    "Role",
    "Seat",
    "SeatView",
    "SessionInPlay",
    "SettleDispute",
    "SharedLedger",
    "TableView",
    "Webhook",
    "Withdraw",
    "after_refusal",
    "already_sent",
    "form_for",
    "inbox",
    "invite",
    "item_of",
    "last_address",
    "main_entry",
    "move_for",
    "refusals",
    "remember_address",
    "review",
    "revoke",
    "send",
    "unannounced",
]
