from gamenight.games.uno import bots, position, rules, state, view
from gamenight.games.uno.bots import encoding, sampling
from gamenight.games.uno.published import protocol
from gamenight.kit import Game

GAME = Game(
    id="uno",
    title="UNO",
    about="Match colours and numbers, and be first to empty your hand.",
    seats=range(2, 11),
    default_seats=4,
    public_options=state.NAMES,
    state=state.State,
    begin=rules.begin,
    begin_at=position.begin_at,
    decide=rules.decide,
    leave=rules.leave,
    scores=rules.scores,
    view=view.view,
    sample=sampling.sample,
    own_refusals=True,
    bots={"random": bots.random, "smart": bots.smart, "expert": bots.expert},
    encoding=encoding.ENCODING,
    protocol=protocol.UnoProtocol(),
    layout=None,
)
