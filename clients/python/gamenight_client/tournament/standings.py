"""What the games add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gamenight.adapters.terminal import harmless
from gamenight_client.tournament.pairing import TRIAL, Played
from gamenight_client.tournament.ratings import Deal, Fit, Rating, rate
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
    fit: Fit | None
    """A retired bot has none."""
    retired: str
    """Why, if it was."""
    record: Record
    against: dict[int, Record]
    """From the games that either of the two won or drew."""
    faults: list[tuple[Played, str]]
    """In the order that they happened."""

    @property
    def rating(self) -> Rating | None:
        return self.fit.rating if self.fit else None


class Verdict(NamedTuple):
    """On two neighbours in the ranking."""

    higher: str
    lower: str
    lead: Rating

    @property
    def differ(self) -> bool:
        return round(self.lead.low) > 0

    def __str__(self) -> str:
        lead, low, high = map(round, self.lead)
        figures = f"The lead is {lead}, with a 95% interval of {low} to {high}."
        if self.differ:
            return f"{self.higher} is better than {self.lower}. {figures}"
        return f"{self.higher} and {self.lower}: no difference shown. {figures}"


def standings(names: Sequence[str], results: Results) -> list[Standing]:
    """In the entrants' order. The retired bots are struck from every table."""
    retired, own_games = results.retired, defaultdict(list)
    lasting = {bot for bot in range(len(names)) if bot not in retired}
    counted = []
    for game in results.games:
        if counts := _counts(game, lasting):
            counted.append(game)
        for bot in game.bots:
            if counts or bot in retired:
                own_games[bot].append(game)
    fits = _fits(sorted(lasting), counted)
    return [
        Standing(
            bot,
            name,
            1 + sum(bot in retired or other.is_above(fits[bot]) for other in fits.values()),
            fits.get(bot),
            retired.get(bot, ""),
            _record(bot, own_games[bot], lasting | {bot}),
            _against(bot, own_games[bot], lasting),
            [(game, f.text) for game in own_games[bot] for f in game.faults if f.bot == bot],
        )
        for bot, name in enumerate(names)
    ]


def _counts(game: Played, lasting: set[int]) -> bool:
    """That a retired bot's seat won says nothing about the others, unless one of them forfeited."""
    present = lasting.intersection(game.lineup)
    told_apart = game.first | {fault.bot for fault in game.faults}
    return len(present) > 1 and (not game.first or bool(present & told_apart))


def _fits(bots: Sequence[int], games: Sequence[Played]) -> dict[int, Fit]:
    place = {bot: place for place, bot in enumerate(bots)}
    points = defaultdict[str, defaultdict[int, float]](lambda: defaultdict(float))
    for game in games:
        winners = game.winners_among(place)
        for bot in place.keys() & game.lineup:
            points[game.deal][place[bot]] += (bot in winners) / len(winners)
    deals = [Deal(*zip(*sorted(each.items()), strict=True)) for each in points.values()]
    return dict(zip(bots, rate(len(bots), deals), strict=True))


def ranked(table: Sequence[Standing]) -> list[Standing]:
    return sorted(table, key=lambda standing: standing.rank)


def verdicts(table: Sequence[Standing]) -> list[Verdict]:
    """From the top down."""
    return [
        Verdict(higher.name, lower.name, higher.fit.lead_over(lower.fit))
        for higher, lower in pairwise(ranked(table))
        if higher.fit and lower.fit
    ]


def fault_summary(standing: Standing, names: Sequence[str]) -> tuple[str, str]:
    """A sentence to follow the bot's name, and its first fault. Both are safe to print."""
    game, text = standing.faults[0]
    sentence = f"forfeited {len(standing.faults):,} of {sum(standing.record):,} games."
    if standing.retired:
        sentence += f" {standing.retired} So it was retired, and nobody is compared with it."
    others = ", ".join(names[bot] for bot in game.bots if bot != standing.bot)
    where = "a trial" if game.number == TRIAL else f"game {game.number} against {others}"
    sentence += f" Its first fault was in {where}:"
    return sentence, "\n".join(map(harmless, text.split("\n")))


def _record(bot: int, games: Sequence[Played], among: set[int]) -> Record:
    own = [winners for game in games if bot in (winners := game.winners_among(among))]
    won = own.count({bot})
    return Record(won, len(own) - won, len(games) - len(own))


def _against(bot: int, games: Sequence[Played], among: set[int]) -> dict[int, Record]:
    ends = defaultdict[int, Counter[tuple[bool, bool]]](Counter)
    for game in games:
        winners = game.winners_among(among)
        for other in game.bots:
            if other != bot and (bot in winners or other in winners):
                ends[other][bot in winners, other in winners] += 1
    return {
        other: Record(n[True, False], n[True, True], n[False, True]) for other, n in ends.items()
    }
