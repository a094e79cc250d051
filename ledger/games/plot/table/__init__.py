"""The Plot game as it is played from a seat."""

from plotledger.ledger.games.plot import commands
from plotledger.ledger.games.plot.table import (
    added_plot,
    ballots,
    corrections,
    months,
    purchases,
    rolls,
)
from plotledger.ledger.table.forms import Link
from plotledger.ledger.table.game_table import GameTable

WORDS = {
    "Plot": "Paid each month for play. It raises traits, buys powers and friends, and lifts rolls.",
    "Net worth": "All the Plot earned, less what was spent on rolls. Awards do not count.",
    "Producer's ballot": "The GM's.",
    "Player's Choice": "An award for the best scores from the other players.",
    "Random Choice": "An award that is drawn among those who played.",
    "Guarantee": "A top-up, so that nobody who played is paid next to nothing.",
    "Bell Curve": "Plot gained for trailing the leader in net worth, or lost for a big lead.",
    "crests": "The step enters the next column of ranks, which costs extra.",
    "Cresting": "The extra price of a step into the next column of ranks.",
    "Column shift": "A roll is read on a better or a worse rank than the trait's own.",
    "Stunt": "A new use of a power. With enough successes it becomes a power itself.",
    "Power Suit": "Gear whose abilities and powers are a little cheaper to raise.",
    "hindered": "The story has made the power's rolls harder, for now.",
    "Quotable": "Worth an award, for making the table laugh.",
    "Green": "The least success. White is a failure, Yellow is better and Red is the best.",
    "Rolling Poorly": "Extra Plot for a player whose dice have averaged low.",
    "Vindictive Polyhedrons": "More Plot still, for dice that have averaged very low.",
    "Mean Value": "A little Plot for dice that have averaged what they should.",
    "Magic Dice": "Plot that is lost for dice that have averaged very high.",
}

TABLE = GameTable(
    words=WORDS,
    rolls=(commands.Roll, commands.AttemptStunt),
    wish=purchases.wish,
    result=rolls.result,
    forms={
        "roll": rolls.roll_form,
        "stunt": rolls.stunt_form,
        "add-plot": added_plot.add_plot_form,
        "ballot": ballots.ballot_form,
        **purchases.FORMS,
        "nominate": months.nominate_form,
    },
    gm_forms={
        "close-box": ballots.close_box_form,
        "reset-box": ballots.reset_box_form,
        "close-month": months.close_month_form,
        "correct-die": corrections.correct_die_form,
    },
    guest_forms=["ballot"],
    traits=purchases.traits,
    purchases=purchases.on_offer,
    links=[Link("Nominate a quotable line", "nominate")],
    tasks=lambda seat: [*ballots.tasks(seat), *months.tasks(seat)],
    after_roll=added_plot.after_roll,
    corrections=corrections.links,
    workings=months.workings,
    records=rolls.records,
    is_routine=added_plot.is_added_plot,
)
