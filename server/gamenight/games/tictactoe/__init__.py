from gamenight.games.game import Game, any_legal_move
from gamenight.games.tictactoe import bots, rules, table, wire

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
    wire=wire.TicTacToeWire(),
    bots={"random": any_legal_move, "smart": bots.smart},
)
