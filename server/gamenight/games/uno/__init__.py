from gamenight.games.uno import bots, protocol, rules, table, terminal
from gamenight.kit import Game

GAME = Game(
    id="uno",
    title="UNO",
    about="Match colours and numbers, and be first to empty your hand.",
    seats=(2, 3, 4),
    state=table.Table,
    begin=rules.deal,
    decide=rules.decide,
    leave=rules.leave,
    view=rules.view,
    own_refusals=True,
    bots={"random": bots.random, "smart": bots.smart},
    protocol=protocol.UnoProtocol(),
    layout=None,
    terminal=terminal.TABLE,
)
