"""A finished match's scores as CSV."""

import csv
import io

from gamenight.transport.http.scores import scores_csv
from tests.rooms.helpers import finish, playing
from tests.support.own_games import FLASHCARDS


def rows_of(body):
    assert body.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(body.decode("utf-8-sig"))))


def test_ties_share_a_rank():
    rows = rows_of(scores_csv(["Al", "민수", 'Bo, "B"', "Cy"], [-2, 1234567.0, 7.5, 1234567]))
    assert rows == [
        ["rank", "name", "score"],
        ["1", "민수", "1234567"],
        ["1", "Cy", "1234567"],
        ["3", 'Bo, "B"', "7.5"],
        ["4", "Al", "-2"],
    ]


def test_no_name_becomes_a_formula():
    names = ["=1+1", "+1", "-1", "@A1", "＝1", "a;=1+1;", "Ann-Li"]
    shown = [name for _, name, _ in rows_of(scores_csv(names, [0] * len(names)))[1:]]
    assert shown == ["'=1+1", "'+1", "'-1", "'@A1", "'＝1", "a;'=1+1;", "Ann-Li"]


async def test_a_match_has_its_scores_once_it_is_over(night):
    _, players = await playing(night, "tictactoe", wins=1)
    path = f"/api/matches/{players[0].view['match']}/scores.csv"
    status, body = await night.get(path)
    assert (status, body["reason"]) == (404, "unknown_match")
    await finish(players)
    async with night.http.get(path) as response:
        assert response.content_type == "text/csv"
        assert response.content_disposition.type == "attachment"
        assert rows_of(await response.read())[1:] == [["1", "P1", "1"], ["2", "P2", "0"]]


async def test_a_game_without_scores_has_none(serve):
    night = await serve(games=(FLASHCARDS,))
    _, [player] = await playing(night, "flashcards", 1)
    await finish([player])
    status, body = await night.get(f"/api/matches/{player.view['match']}/scores.csv")
    assert (status, body["reason"]) == (404, "no_scores")
