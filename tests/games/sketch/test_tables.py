"""Tables of 2 to 12: how the relay moves round a team, and what one team has to beat."""

from collections import Counter
from random import Random

import pytest
from msgspec import json, structs

from gamenight.adapters.actions import TimeUp
from gamenight.games.sketch.published import terminal
from gamenight.games.sketch.rules import Draw
from gamenight.games.sketch.state import ENOUGH_WORDS, Answered, Handed, PresenceChanged
from gamenight.kit import Change, Picture
from gamenight.kit.people import Begin
from gamenight.kit.rules import NOBODY
from tests.games.match import Match, person

every_size = pytest.mark.parametrize("seats", range(2, 13))


def started(seats, **options):
    return Match("sketch", seats, countdown=0, **options)


def step(match, team, right=True):
    """The holder's move."""
    relay = match.state.relay(team)
    if relay.task == "guess":
        match.emit(relay.holder, f"{team}answer", relay.word if right else "no idea")
    else:
        match.info.pictures[picture := f"picture {len(match.info.pictures)}"] = b"png"
        match.play(relay.holder, Draw(Picture.stored_as(picture)))


def one_word(match, team="A", right=True):
    """Plays a relay to its answer, and returns who held it."""
    holders, answered = [], len(match.state.gallery)
    while len(match.state.gallery) == answered:
        holders.append(match.state.teams[team].holder)
        step(match, team, right)
    return holders


@pytest.mark.parametrize(
    ("seats", "relays_of_a", "relays_of_b"),
    [
        (2, [[1, 2], [1, 2]], []),
        (3, [[1, 2, 3], [1, 2, 3]], []),
        (4, [[1, 3], [1, 3]], [[2, 4], [2, 4]]),
        (5, [[1, 3], [3, 5], [5, 1], [1, 3]], [[2, 4], [2, 4]]),
        (6, [[1, 3, 5], [1, 3, 5]], [[2, 4, 6], [2, 4, 6]]),
        (7, [[1, 3, 5], [3, 5, 7], [5, 7, 1], [7, 1, 3]], [[2, 4, 6], [2, 4, 6]]),
        (12, [[1, 3, 5], [3, 5, 7], [5, 7, 9]], [[2, 4, 6], [4, 6, 8]]),
    ],
)
def test_the_relay_moves_on_only_in_a_team_larger_than_it(seats, relays_of_a, relays_of_b):
    match = started(seats)
    assert [one_word(match, "A") for _ in relays_of_a] == relays_of_a
    assert [one_word(match, "B", right=False) for _ in relays_of_b] == relays_of_b


@every_size
@pytest.mark.parametrize("take_turns", ["except_4_and_6", "always"])
def test_taking_turns_gives_everybody_every_place_once_a_round(seats, take_turns):
    match = started(seats, take_turns=take_turns)
    fixed = take_turns != "always" and seats in (4, 6)
    for team in match.state.playing_teams():
        order = match.view(0).teams[team].order
        relays = [one_word(match, team) for _ in order]
        for place, holders in enumerate(zip(*relays, strict=True)):
            assert sorted(holders) == ([order[place]] * len(order) if fixed else order)


def test_a_pass_keeps_the_relay_where_it_is():
    match = started(8)
    one_word(match)
    match.emit(3, "PASS")
    assert one_word(match) == [3, 5, 7]


def test_a_rematch_goes_on_round_a_large_team():
    first = started(12)
    assert [one_word(first)[0] for _ in range(3)] == [1, 3, 5]
    first.play(NOBODY, TimeUp())  # while seat 7 draws
    assert one_word(started(12, after=first)) == [7, 9, 11]


def test_a_large_team_fills_the_place_of_one_who_has_left():
    match = started(8)
    step(match, "A")
    match.play(3, Change("left"))
    assert one_word(match) == [5, 7]
    assert one_word(match) == [5, 7, 1]
    match.play(3, Change("back"))
    assert one_word(match) == [7, 1, 3]


def test_a_player_who_was_out_is_told_so_until_they_have_moved():
    match = started(4)
    match.play(1, Change("away"))
    match.play(1, Change("back"))
    assert [match.view(seat).was_out for seat in (1, 3)] == [True, False]
    step(match, "A")
    assert not match.view(1).was_out


@pytest.mark.parametrize(
    ("best", "score", "winners"), [(0, 0, []), (0, 1, [1, 2]), (2, 2, []), (2, 3, [1, 2])]
)
def test_one_team_wins_by_beating_the_best_score(best, score, winners):
    match = started(2)
    [terms] = match.state.scores_to_beat()
    match.state = match.game.new_state(match.state.options, 2)
    match.info.state = match.state
    match.play(NOBODY, Begin([person(1), person(2)], best_scores={terms: best}))
    for _ in range(score):
        one_word(match)
    match.play(NOBODY, TimeUp())
    assert (match.state.winners, match.view(0).best) == (winners, best)
    assert match.state.scores_to_beat() == {terms: score}


def test_scores_compare_only_with_the_same_time_players_and_kind_of_words():
    def terms(*seats, **options):
        return tuple(Match("sketch", *seats, **options).state.scores_to_beat())

    with_bot = terms(players=[person(1), person(2, bot=True)])
    different = [terms(2), terms(3), terms(2, seconds=60), terms(2, words="a, b"), with_bot]
    assert len(set(different)) == len(different)
    assert terms(2, category="food", take_turns="always") == terms(2)
    assert terms(4) == ()


@pytest.mark.parametrize(
    ("seats", "teams"),
    [
        (2, ["Team A, 1 point: P1 (to draw) > P2"]),
        (5, ["Team A, 1 point: P3 (to draw) > P5; also P1", "Team B, 0 points: P2 (to draw) > P4"]),
    ],
)
def test_a_replay_in_the_terminal_shows_the_teams_that_play_and_this_words_relay(seats, teams):
    match = started(seats)
    one_word(match)
    text = terminal.render(match.view(0), [f"P{seat}" for seat in match.seats])
    assert str(text).splitlines()[1:] == teams


def random_steps(seats, seed):
    """Yields the match after each of 150 moves, goings and comings."""
    luck = Random(f"{seats} {seed}")
    words = [f"word {n}" for n in range(luck.choice([2, 3, 5, ENOUGH_WORDS, 12]))]
    take_turns = luck.choice(["large_teams", "except_4_and_6", "always"])
    match = started(seats, seed=seed, words=words, take_turns=take_turns)
    for _ in range(150):
        holders, roll = match.state.awaited(), luck.random()
        if roll < 0.1:
            match.play(luck.choice(match.seats), luck.choice([Change("left"), Change("away")]))
        elif match.state.out and (roll < 0.25 or not holders):
            match.play(luck.choice(match.state.out), Change("back"))
        elif ["PASS"] in match.legal(holder := luck.choice(holders)) and roll > 0.85:
            match.emit(holder, "PASS")
        else:
            step(match, match.state.team_of(holder), right=luck.random() < 0.5)
        yield match


@every_size
def test_relays_stay_sound_while_people_go_and_come(seats):
    length, full_relays = min(3, seats if seats < 4 else seats // 2), 0
    for seed in range(6):
        for match in random_steps(seats, seed):
            table, view = match.state, match.view(0)
            for team in view.teams.values():
                here = set(team.order) - set(view.out)
                assert team.holder in here or (not team.holder and len(here) < 2)
                assert len(set(team.relay)) == len(team.relay) <= length
                assert not team.holder or team.relay[team.pictures] == team.holder
            for fact in match.facts:
                if isinstance(fact, Handed) and fact.task == "guess":
                    assert fact.seat not in table.relay(fact.team).knows_word
                if isinstance(fact, Answered):
                    relay = table.gallery[-1]
                    holders = [*(each.seat for each in relay.pictures), relay.guesser]
                    assert 2 <= len(set(holders)) == len(holders) <= length
                    assert set(holders) <= set(view.teams[fact.team].order)
                    full_relays += len(holders) == length
        scores = Counter(answer.team for answer in table.gallery if answer.correct)
        assert [team.score for team in view.teams.values()] == [scores["A"], scores["B"]]
    assert full_relays > 50


@every_size
def test_a_task_changes_only_by_its_holders_own_move_or_going(seats):
    def tasks(match):
        views = (match.view(seat) for seat in match.state.awaited())
        return {each.seat: (each.task, each.word, each.picture) for each in views}

    compared = 0
    for seed in range(4):
        before = {}
        for match in random_steps(seats, seed):
            now = tasks(match)
            if any(isinstance(fact, PresenceChanged) for fact in match.facts):
                for seat in before.keys() - set(match.state.out):
                    assert now.get(seat) == before[seat]
                    compared += 1
            before = now
    assert compared > 20


@every_size
def test_no_view_shows_a_word_in_play_but_to_its_drawer(seats):
    lists_gone_round = set()
    for seed in range(8):
        for match in random_steps(seats, seed):
            table = match.state
            for seat in (0, *match.seats):
                view = match.view(seat)
                text = json.encode(structs.replace(view, word=None)).decode()
                secret = [*table.words_in_play().values()]
                secret += [relay.word for relay in table.relays_set_aside()]
                assert not [word for word in secret if f'"{word}"' in text]
                assert not view.word or seat in table.held_by(seat).knows_word
                assert not view.repeating or len(table.words) < ENOUGH_WORDS
                assert all(bool(each.pictures) != view.repeating for each in view.gallery)
        if table.went_round:
            lists_gone_round.add(len(table.words))
        match.play(NOBODY, TimeUp())
        assert all(each.word and each.pictures for each in match.view(0).gallery)
    assert min(lists_gone_round) < ENOUGH_WORDS <= max(lists_gone_round)


def test_answers_are_covered_before_a_pass_can_bring_one_back():
    match = started(4, words="volcano, giraffe, guitar")
    word = match.state.relay("A").word
    one_word(match)
    before = match.view(0)
    match.emit(1, "PASS")
    assert match.state.relay("A").word == word
    assert match.view(0) == before and word not in json.encode(before).decode()


def test_a_near_miss_does_not_give_away_a_word_that_is_dealt_again():
    match = started(4, words=["volcano", "giraffe"])
    word = match.state.relay("A").word
    step(match, "A")
    match.emit(3, "Aanswer", f"{word}s")
    assert match.facts[0].close and match.state.relay("A").word == word
    assert word not in json.encode(match.view(3)).decode()


@every_size
def test_a_waiting_player_is_told_truly_when_their_turn_comes(seats):
    for seed in range(4):
        *_, match = random_steps(seats, seed)
        for name, team in match.view(0).teams.items():
            told = {seat: match.view(seat).next_turn for seat in team.order if seat != team.holder}
            if len(set(team.order) - set(match.state.out)) < 2:
                assert not any(told.values())
                continue
            turns = {}
            for words in range(len(team.order) + len(match.state.teams[name].set_aside) + 1):
                relay, holders = match.state.relay(name), []
                while match.state.relay(name) is relay:
                    role = "redraw" if relay.drawings and relay.task == "draw" else relay.task
                    turns.setdefault(relay.holder, (words, role))
                    holders.append(relay.holder)
                    step(match, name)
                assert words or holders == team.relay[team.pictures :]
            for seat, turn in told.items():
                assert (turn and (turn.words, turn.role)) == turns.get(seat)


@pytest.mark.parametrize(("words", "is_told"), [("cat, dog", False), ("cat, dog, sofa", True)])
def test_a_missed_word_is_told_to_the_team_unless_it_is_in_play_again(words, is_told):
    match = started(4, words=words)
    word = match.state.relay("A").word
    one_word(match, right=False)
    assert ["ANSWERWRONG", word if is_told else ""] in match.told(3)
