from gamenight.games.mankomania import board, bots, protocol, rules, table, view
from gamenight.kit.game import Game, any_legal_move

GAME = Game(
    id="mankomania",
    title="Mankomania",
    namespace="/",
    seats=(2, 3, 4),
    options=table.MankomaniaOptions,
    facts=table.FACTS,
    view_type=view.View,
    new_state=table.Table,
    decide=rules.decide,
    view=view.view,
    wire=protocol.MankomaniaWire(),
    bots={"random": any_legal_move, "smart": bots.smart},
    material={"board": {"fields": list(board.BOARD.values())}},
    leaver="replaced_by_bot",
)
