"""What the games add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gamenight.adapters.terminal import harmless
from gamenight_client.tournament.pairing import Played
from gamenight_client.tournament.ratings import Deal, Rating, rate
from gamenight_client.tournament.round_robin import Results


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2


class Standing(NamedTuple):
    bot: int
    name: str
    rank: int
    rating: Rating | None
    """A retired bot has none."""
    retired: str
    """Why, if it was."""
    record: Record
    against: dict[int, Record]
    faults: list[tuple[Played, str]]
    """In the order that they happened."""


def standings(names: Sequence[str], results: Results) -> list[Standing]:
    """In the order given. The others stand as if the retired bots had never entered.

    All have met the same opponents, so the ratings' order is that of the points, which are exact:
    equal points share a rank.
    """
    retired, own_games = results.retired, defaultdict(list)
    for game in results.games:
        for bot in set(game.pair):
            if bot in retired or opponent(bot, game) not in retired:
                own_games[bot].append(game)
    ratings = _ratings([bot for bot in range(len(names)) if bot not in retired], results.games)
    records = [_record(bot, own_games[bot]) for bot in range(len(names))]
    return [
        Standing(
            bot,
            name,
            1 + sum(bot in retired or records[o].points > records[bot].points for o in ratings),
            ratings.get(bot),
            retired.get(bot, ""),
            records[bot],
            _against(bot, own_games[bot]),
            [(game, f.text) for game in own_games[bot] for f in game.faults if f.bot == bot],
        )
        for bot, name in enumerate(names)
    ]


def _ratings(bots: Sequence[int], games: Sequence[Played]) -> dict[int, Rating]:
    """Of these bots, from their games with each other."""
    place, by_deal = {bot: place for place, bot in enumerate(bots)}, defaultdict(list)
    for game in games:
        by_deal[game.pair, game.deal].append(game)
    deals = (
        Deal(place[one], place[other], _record(one, played).points, _record(other, played).points)
        for ((one, other), _), played in by_deal.items()
        if one in place and other in place
    )
    return dict(zip(bots, rate(len(bots), deals), strict=True))


def ranked(table: Sequence[Standing]) -> list[Standing]:
    return sorted(table, key=lambda standing: standing.rank)


def opponent(bot: int, game: Played) -> int:
    return sum(game.pair) - bot


def fault_summary(standing: Standing, names: Sequence[str]) -> tuple[str, str]:
    """A sentence to follow the bot's name, and its first fault. Both are safe to print."""
    game, text = standing.faults[0]
    sentence = f"forfeited {len(standing.faults):,} of {sum(standing.record):,} games."
    if standing.retired:
        sentence += f" {standing.retired} So it was retired, and its games count for nobody."
    sentence += (
        f" Its first fault was in game {game.number} against {names[opponent(standing.bot, game)]}:"
    )
    return sentence, "\n".join(map(harmless, text.split("\n")))


def _record(bot: int, games: Sequence[Played]) -> Record:
    winners = Counter(game.winner for game in games)
    return Record(winners[bot], winners[None], len(games) - winners[bot] - winners[None])


def _against(bot: int, games: Sequence[Played]) -> dict[int, Record]:
    by_opponent = defaultdict(list)
    for game in games:
        by_opponent[opponent(bot, game)].append(game)
    return {other: _record(bot, played) for other, played in by_opponent.items()}
