from gamenight.games.tictactoe import bots, protocol, rules, table
from gamenight.kit.game import Game, any_legal_move

GAME = Game(
    id="tictactoe",
    title="Tic-tac-toe",
    namespace="/tictactoe",
    seats=(2,),
    options=table.TicTacToeOptions,
    facts=table.FACTS,
    view_type=rules.View,
    new_state=table.Table,
    decide=rules.decide,
    view=rules.view,
    wire=protocol.TicTacToeWire(),
    bots={"random": any_legal_move, "smart": bots.smart},
)
