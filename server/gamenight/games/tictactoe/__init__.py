from gamenight.games.tictactoe import bots, position, rules
from gamenight.games.tictactoe.bots import encoding, sampling
from gamenight.games.tictactoe.published import protocol
from gamenight.kit import Game

GAME = Game(
    id="tictactoe",
    title="Tic-tac-toe",
    about="Three in a row, three times. A quick duel for two.",
    state=rules.State,
    begin=rules.begin,
    begin_at=position.begin_at,
    decide=rules.decide,
    leave=rules.leave,
    scores=rules.scores,
    view=rules.view,
    sample=sampling.sample,
    own_refusals=True,
    public_options=("wins",),
    bots={"smart": bots.smart},
    encoding=encoding.ENCODING,
    protocol=protocol.TicTacToeProtocol(),
    layout=None,
)
