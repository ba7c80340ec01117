from functools import partial

from gamenight.games.sketch import bots, protocol, rules, table, view
from gamenight.games.sketch.categories import CATEGORIES
from gamenight.kit.game import Game


def game(extra_categories: rules.Categories) -> Game:
    categories = {**CATEGORIES, **extra_categories}
    return Game(
        id="sketch",
        title="Relay Sketch",
        namespace="/sketch",
        seats=(4, 6),
        options=table.SketchOptions,
        facts=table.FACTS,
        view_type=view.View,
        new_state=table.Table,
        decide=partial(rules.decide, categories),
        view=view.view,
        wire=protocol.SketchWire(),
        bots=bots.BOTS,
        teams=table.TEAMS,
        choices={"category": sorted(categories)},
        leaver="may_return",
        real_time=True,
        bots_use_pictures=True,
    )
