from functools import partial

from gamenight.games.sketch import bots, position, rules, state, view, words
from gamenight.games.sketch.categories import CATEGORIES
from gamenight.games.sketch.opening import Categories
from gamenight.games.sketch.published import protocol
from gamenight.kit import Game, Teams


def game(extra_categories: Categories) -> Game[state.State, rules.AnyMove, view.View]:
    return Game(
        id="sketch",
        title="Relay Sketch",
        about="Draw it, redraw it, guess it. Race the bomb, together or in two teams.",
        seats=range(2, 13),
        default_seats=6,
        teams=Teams(*state.TEAMS, least=state.TEAMS_FROM),
        public_options=(
            "seconds",
            "countdown",
            "category",
            "rotate",
            "take_turns",
            "fair_bots",
            "second_try",
        ),
        choices={"category": sorted({*CATEGORIES, *extra_categories})},
        readers={"words": words.READER},
        check_options=state.check_options,
        state=state.State,
        begin=partial(rules.begin, extra_categories),
        begin_at=partial(position.begin_at, extra_categories),
        decide=rules.decide,
        people=rules.people,
        phase_over=rules.phase_over,
        view=view.view,
        own_refusals=True,
        bots=bots.BOTS,
        slow_bots=True,
        protocol=protocol.SketchProtocol(),
        layout=None,
    )


GAME = game({})
