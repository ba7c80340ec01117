from gamenight.games.uno import bots, protocol, rules, table
from gamenight.kit.game import Game, Options

GAME = Game(
    id="uno",
    title="UNO",
    namespace="/uno",
    seats=(2, 3, 4),
    options=Options,
    facts=table.FACTS,
    view_type=rules.View,
    new_state=table.Table,
    decide=rules.decide,
    view=rules.view,
    wire=protocol.UnoWire(),
    bots={"random": bots.random, "smart": bots.smart},
)
