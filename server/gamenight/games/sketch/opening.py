"""What is settled before the first word: the teams' order, the words and the score to beat."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from gamenight.games.sketch.categories import CATEGORIES
from gamenight.games.sketch.places import starting_at
from gamenight.games.sketch.state import (
    ENOUGH_WORDS,
    TEAMS,
    TEAMS_FROM,
    Began,
    State,
    Switch,
)
from gamenight.games.sketch.words import word_list
from gamenight.kit import Begin, Chance, Player, Seat, doodles

Categories = Mapping[str, Sequence[str]]
"""From the host's word files. One may replace a built-in category."""


def opening(files: Categories, state: State, move: Begin, chance: Chance) -> Began:
    options, players = state.options, dict(enumerate(move.players, 1))
    together = len(players) < TEAMS_FROM
    if together:
        players = {seat: replace(player, team="A") for seat, player in players.items()}
    teams = {team: _order(state, move, lineup(players, team)) for team in TEAMS}

    with_bots = any(player.bot for player in move.players)
    own_words = None if with_bots else options.words
    categories: Mapping[str, Iterable[str]] = (
        doodles.THINGS if with_bots else {**CATEGORIES, **files}
    )
    if own_words is not None:
        category, words = "custom", word_list(own_words)
    else:
        # A room may outlive the word file that its category came from.
        named = options.category if options.category in categories else None
        category = named or chance.choice(sorted(categories))
        words = list(categories[category])
    used = move.previous.used if isinstance(move.previous, State) else []

    built_in = with_bots or (own_words is None and category not in files)
    languages = {seat: player.language for seat, player in players.items() if player.language}

    began = Began(teams, category, words, used, built_in=built_in, languages=languages)
    began = replace(began, covers=len(words) < ENOUGH_WORDS)
    if options.second_try:
        # It shows only in a view, so a published protocol's client would wait for ever.
        seats = [seat for seat, player in players.items() if not (player.bot or player.published)]
        began = replace(began, second_try=seats)
    if with_bots and _is_on(options.fair_bots, move):
        with_people = {player.team for player in players.values() if not player.bot}
        began = replace(
            began, fair_bots=True, bot_teams=[team for team in TEAMS if team not in with_people]
        )
    if together:
        kind = "bots" if with_bots else "categories" if own_words is None else "own words"
        terms = f"{options.seconds:g} s, {len(players)} players, {kind}"
        began = replace(began, terms=terms, best=move.best_scores.get(terms, 0))
    return began


def lineup(players: Mapping[Seat, Player], team: str) -> list[Seat]:
    """People in joining order, then bots."""
    members = (seat for seat, player in players.items() if player.team == team)
    return sorted(members, key=lambda seat: (players[seat].bot, players[seat].joined))


def _is_on(switch: Switch, move: Begin) -> bool:
    return not any(player.published for player in move.players) if switch == "auto" else switch


def _order(state: State, move: Begin, seats: list[Seat]) -> list[Seat]:
    """The guess goes to whoever has waited longest. As the relay moves on, they then draw."""
    rotates = _is_on(state.options.rotate, move)
    if not (rotates or state.takes_turns(len(seats))):
        return seats
    drawers = state.relay_length() - 1
    guessers = starting_at(seats, drawers + (move.number if rotates else 0))
    last_turn = {name: place for place, name in enumerate(move.turns_had)}
    guessers.sort(key=lambda seat: last_turn.get(move.players[seat - 1].name, -1))
    return starting_at(guessers, -drawers)
