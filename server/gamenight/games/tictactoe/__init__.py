from gamenight.games.tictactoe import bots, encoding, position, protocol, rules, sampling
from gamenight.kit import Game

GAME = Game(
    id="tictactoe",
    title="Tic-tac-toe",
    about="Three in a row, three times. A quick duel for two.",
    state=rules.Table,
    begin=rules.begin,
    begin_at=position.begin_at,
    decide=rules.decide,
    leave=rules.leave,
    view=rules.view,
    sample=sampling.sample,
    own_refusals=True,
    public_options=("wins",),
    bots={"smart": bots.smart},
    encoding=encoding.ENCODING,
    protocol=protocol.TicTacToeProtocol(),
    layout=None,
)
