from functools import partial

from gamenight.games.sketch import bots, protocol, rules, table, terminal, view
from gamenight.games.sketch.categories import CATEGORIES
from gamenight.kit import Game


def game(extra_categories: rules.Categories) -> Game[table.Table, rules.AnyMove, view.View]:
    categories = {**CATEGORIES, **extra_categories}
    return Game(
        id="sketch",
        title="Relay Sketch",
        about="Draw it, redraw it, guess it. Two teams race one bomb.",
        seats=(4, 6),
        teams=table.TEAMS,
        choices={"category": sorted(categories)},
        state=table.Table,
        begin=partial(rules.begin, categories),
        decide=rules.decide,
        presence=rules.change_presence,
        time_up=rules.time_up,
        view=view.view,
        own_refusals=True,
        bots=bots.BOTS,
        slow_bots=True,
        protocol=protocol.SketchProtocol(),
        layout=None,
        terminal=terminal.TABLE,
    )


GAME = game({})
