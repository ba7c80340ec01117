from gamenight.games.mankomania import bots, position, rules, state, view
from gamenight.games.mankomania.bots import encoding, sampling
from gamenight.games.mankomania.published import protocol
from gamenight.kit import Game

GAME = Game(
    id="mankomania",
    title="Mankomania",
    about="Be the first to lose a million.",
    seats=(2, 3, 4),
    state=state.State,
    begin=rules.begin,
    begin_at=position.begin_at,
    decide=rules.decide,
    view=view.view,
    sample=sampling.sample,
    own_refusals=True,
    public_options=("dice", "tied", "money"),
    bots={"smart": bots.smart},
    encoding=encoding.ENCODING,
    protocol=protocol.MankomaniaProtocol(),
    layout=None,
)
