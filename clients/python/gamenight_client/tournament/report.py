"""A tournament as one HTML file that loads nothing else."""

import base64
import hashlib
import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from math import ceil, floor
from string import Template

import msgspec

from gamenight_client.tournament import replays
from gamenight_client.tournament.pairing import Played
from gamenight_client.tournament.standings import Record, Standing, fault_summary, ranked, verdicts

PLOT_ROW = 40
PLOT_AXIS = 24


def report(title: str, about: str, table: Sequence[Standing], games: Sequence[Played]) -> str:
    names, order = [standing.name for standing in table], ranked(table)
    matches = [replays.shown(game, pair, names) for game, pair in replays.chosen(table, games)]
    script = _asset("report.js")
    return Template(_asset("report.html.template")).substitute(
        title=escape(title),
        about=escape(about),
        style=_asset("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        ranking="\n".join(map(_ranking_row, order)),
        verdicts="\n".join(
            f'<li class="{"differ" if each.differ else "level"}">{escape(str(each))}</li>'
            for each in verdicts(table)
        ),
        plot=_plot(order),
        cross_table=_cross_table([each for each in order if each.rating]),
        faults="\n".join(_faults(each, names) for each in order if each.faults)
        or "<p>No bot forfeited a game.</p>",
        # So that no name can close the element.
        matches=json.dumps(msgspec.to_builtins(matches), separators=(",", ":")).replace(
            "<", "\\u003c"
        ),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _ranking_row(each: Standing) -> str:
    faults = f'<a href="#faults-{each.bot}">{len(each.faults):,}</a>' if each.faults else "0"
    if each.rating:
        rating, low, high = each.rating
        figures = f"<td><b>{rating:.0f}</b></td><td>{low:.0f}–{high:.0f}</td>"
        figures += "".join(f'<td class="wide">{count:,}</td>' for count in each.record)
    else:
        figures = '<td colspan="2">retired</td>' + '<td class="wide"></td>' * len(each.record)
    return (
        f'<tr><td>{each.rank}</td><th scope="row">{escape(each.name)}</th>'
        f"{figures}<td>{faults}</td></tr>"
    )


def _plot(order: Sequence[Standing]) -> str:
    """Across in percent, so that it fits any width while its text keeps its size."""
    rated = [(each, each.rating) for each in order if each.rating]
    if len(rated) < 2:
        return "<p>Fewer than two bots lasted, so there is nothing to compare.</p>"
    low, high = min(own.low for _, own in rated), max(own.high for _, own in rated)
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 6 * step)
    ticks = range(ceil(low / step) * step, floor(high) + 1, step)
    height = PLOT_ROW * len(rated) + 2 * PLOT_AXIS

    def x(rating: float) -> str:
        return f"{6 + 88 * (rating - low) / max(1, high - low):.2f}%"

    parts = [
        f'<line class="grid" x1="{x(tick)}" x2="{x(tick)}" y1="20" y2="{height - 20}"/>'
        f'<text class="tick" x="{x(tick)}" y="14">{tick}</text>'
        f'<text class="tick" x="{x(tick)}" y="{height - 4}">{tick}</text>'
        for tick in ticks
    ]
    for row, (each, own) in enumerate(rated):
        y, name = PLOT_AXIS + PLOT_ROW * row + 28, escape(each.name)
        # Above its bar, running towards the side that has more room.
        anchor, edge = ("end", own.high) if 2 * own.rating > low + high else ("start", own.low)
        parts.append(
            f'<g class="{"faulty" if each.faults else "sound"}">'
            f"<title>{name}: {own.rating:.0f}, from {own.low:.0f} to {own.high:.0f}</title>"
            f'<text x="{x(edge)}" y="{y - 10}" text-anchor="{anchor}">{each.rank}. {name}</text>'
            f'<line x1="{x(own.low)}" x2="{x(own.high)}" y1="{y}" y2="{y}"/>'
            f'<circle cx="{x(own.rating)}" cy="{y}" r="5"/></g>'
        )
    label = "The ratings of the ranking, with their intervals"
    return f'<svg height="{height}" role="img" aria-label="{label}">{"".join(parts)}</svg>'


def _cross_table(order: Sequence[Standing]) -> str:
    """Bots go by letters of their own here, since ranks can be shared."""
    head = "".join(
        f'<th scope="col" title="{escape(each.name)}">{replays.letters(place)}</th>'
        for place, each in enumerate(order)
    )
    rows = "\n".join(
        f'<tr><th scope="row"><b>{replays.letters(place)}</b> {escape(each.name)}</th>'
        + "".join(_cell(each.against.get(other.bot), other.name) for other in order)
        + "</tr>"
        for place, each in enumerate(order)
    )
    return f'<thead><tr><th scope="col">Bot</th>{head}</tr></thead><tbody>{rows}</tbody>'


def _cell(record: Record | None, opponent: str) -> str:
    if record is None:  # the bot itself, or neither took a point where the two met
        return '<td class="self"></td>'
    share = record.points / sum(record)
    tip = f"{record.won} won, {record.drawn} drawn, {record.lost} lost against {opponent}"
    return (
        f'<td class="{"ahead" if share > 0.5 else "behind"}" style="--lead:{abs(share - 0.5):.0%}" '
        f'title="{escape(tip)}">{100 * share:.0f}</td>'
    )


def _faults(each: Standing, names: Sequence[str]) -> str:
    sentence, first = fault_summary(each, names)
    return (
        f'<p id="faults-{each.bot}"><b>{escape(each.name)}</b> {escape(sentence)}</p>'
        f"<pre>{escape(first)}</pre>"
    )
