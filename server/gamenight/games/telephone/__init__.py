from gamenight.games.telephone import bots, rules, view
from gamenight.kit import Game, texts_beside

GAME = Game(
    id="telephone",
    texts=texts_beside(__file__),
    colour="orange",
    cover="✏️",
    seats=range(3, 33),
    default_seats=4,
    late_joins=True,
    state=rules.Line,
    begin=rules.begin,
    decide=rules.decide,
    phase_over=rules.phase_over,
    view=view.view,
    layout=view.layout,
    public_options=("rounds",),
    bots={"smart": bots.smart},
    slow_bots=True,
)
