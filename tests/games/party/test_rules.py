"""Properties of Telephone, Quips and the Quiz, over seeded matches with every kind of accident."""

from collections import Counter
from random import Random

import pytest
from msgspec import json

from gamenight.adapters.actions import TimeUp
from gamenight.engine import clock
from gamenight.engine.texts import Reader
from gamenight.games import quips, quiz, telephone
from gamenight.kit import NOBODY, Begin, Change, Picture, Player, check_game

SEEDS = range(40)


class Party:
    """Players act, dawdle, sleep, leave and come late. Each text and picture is unique."""

    def __init__(self, game, seed, seats=None, accidents=True, previous=None, **options):
        self.game, self.luck, self.accidents = game, Random(seed), accidents
        seats = seats or self.luck.choice([3, 3, 4, 5, 6, 9, 14])
        self.state, self.made = game.new_state(game.read_options(options), seats), {}
        self.do(NOBODY, Begin(game.stand_in_players(seats), previous=previous))

    def do(self, seat, action):
        self.game.play(self.state, seat, action, self.luck)

    def steps(self):
        """Yields before each, and once more at the end."""
        while self.state.winners is None:
            yield
            self.step()
        yield

    def step(self):
        state, luck = self.state, self.luck
        able = [seat for seat in state.awaited() if seat in state.present()]
        if self.accidents and luck.random() < 0.08:
            kind = luck.choice(["joined", "left", "away", "away", "back", "back", "late"])
            seat = state.seats + 1 if kind == "joined" else luck.randint(1, state.seats)
            if kind == "late":
                self.do(NOBODY, TimeUp())
            elif seat in self.game.seats or kind != "joined":
                self.do(seat, Change(kind, Player("")))
        elif able:
            seat = luck.choice(able)
            self.do(seat, self.filled(seat, luck.choice(self.view(seat).legal)))
        else:
            self.do(NOBODY, TimeUp())

    def filled(self, seat, move):
        if not self.game.has_blanks(move):
            return move
        mark = f"work-{self.luck.getrandbits(40):010x}"
        self.made[mark] = seat
        return type(move)(Picture.stored_as(mark) if type(move).__name__ == "Draw" else mark)

    def view(self, seat):
        return self.game.view(self.state, seat)

    def readers(self):
        return [NOBODY, *self.state.every_seat()]

    def sent(self, seat):
        """All that a client gets of the game, as text."""
        view, names = self.view(seat), {each: f"P{each}" for each in self.state.every_seat()}
        table = self.game.table(self.state, view, names, Reader(seat, "de", not seat))
        return json.encode([view, table, self.game.scores(self.state)]).decode()

    def works_seen(self, seat):
        sent = self.sent(seat)
        return {mark for mark in self.made if mark in sent}

    def finish(self):
        list(self.steps())
        return self.state


@pytest.mark.parametrize("game", [telephone.GAME, quips.GAME, quiz.GAME], ids=lambda game: game.id)
def test_it_passes_the_test_that_authors_get_in_all_six_languages(game):
    check_game(game, matches=2, options={"rounds": 2})
    assert set(game.texts.messages) == {"en", "de", "es", "fr", "pt", "ko"}


@pytest.mark.parametrize(
    ("pack", "least", "longest"),
    [
        (quiz.questions.PACK, 150, 100),
        (quips.rules.PROMPTS, 150, 90),
        (quips.ANSWERS, 50, 80),
        (telephone.rules.IDEAS, 100, 80),
    ],
)
def test_a_pack_is_whole_in_every_language(pack, least, longest):
    assert len(set(pack.texts)) == len(pack.entries) >= least
    for entry in pack.entries.values():
        for language in ("en", "de", "es", "fr", "pt", "ko"):
            texts = [pack.words(text, of=entry[0]).versions[language] for text in entry]
            assert len(set(texts)) == len(texts), texts
            assert all(0 < len(text) <= longest for text in texts), texts


def mark_of(step):
    return step.picture.id if step.picture else step.text and step.text.text


@pytest.mark.parametrize("seed", SEEDS)
def test_no_chain_comes_back_has_a_hole_or_shows_before_its_reveal(seed):
    party = Party(telephone.GAME, seed, rounds=2 + seed % 7)
    handed, revealed = {}, []
    for _ in party.steps():
        phase = party.view(NOBODY).phase
        if phase == "reveal":
            new = party.works_seen(NOBODY) - set(revealed)
            assert len(new) <= 1
            revealed += new
            assert party.view(1).chains == party.view(NOBODY).chains
        elif phase != "over":
            for seat in party.readers():
                seen, view = party.works_seen(seat), party.view(seat)
                assert len(seen) <= bool(view.legal)
                assert not (view.handed and view.handed.seat)
                for mark in seen:
                    handed.setdefault((seat, mark), set()).add(view.round)

    chains = party.view(NOBODY).chains
    marks = [[mark for mark in map(mark_of, chain) if mark] for chain in chains]
    assert [mark for each in marks for mark in each] == revealed
    assert sorted(revealed) == sorted(party.made)
    for chain, its_marks in zip(chains, marks, strict=True):
        assert [bool(step.picture) for step in chain] == [n % 2 == 1 for n in range(len(chain))]
        # Whoever has seen a chain, or opened it, has had it.
        had = [seat for (seat, mark), rounds in handed.items() if mark in its_marks for _ in rounds]
        had.append(party.made[its_marks[0]])
        assert len(had) == len(set(had))
        assert all(step.seat == party.made[mark_of(step)] for step in chain if mark_of(step))
    assert party.state.winners == []


@pytest.mark.parametrize("seats", [3, 4, 5, 8, 32])
def test_every_chain_has_as_many_steps_as_rounds_and_players_allow(seats):
    party = Party(telephone.GAME, seats, seats, accidents=False, rounds=8)
    party.finish()
    assert [len(chain) for chain in party.view(1).chains] == [min(8, seats)] * seats


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("kind", ["left", "away"])
def test_those_who_stay_share_one_task_in_each_step_when_one_has_gone(seed, kind):
    party = Party(telephone.GAME, seed, 9, accidents=False)
    for _ in party.steps():
        view = party.view(NOBODY)
        if view.round == 1 and len(party.state.awaited()) == 1:
            party.do(next(iter(party.made.values())), Change(kind, Player("")))
        for seat in set(party.state.awaited()) & set(party.state.present()):
            assert [type(move).__name__.lower() for move in party.view(seat).legal] == [view.phase]
    assert party.view(NOBODY).round == 5


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_votes_for_their_own_answer_or_learns_an_author_early(seed):
    party = Party(quips.GAME, seed, rounds=2)
    votes, named, points = {}, set(), {}
    for _ in party.steps():
        public = party.view(NOBODY)
        authors = [party.made[answer.text] for answer in public.answers]
        assert len(authors) <= 5
        if public.phase != "authors":
            assert not any(public.authors)
            assert {seat: n for seat, n in public.points.items() if n} == points
        for n, author in enumerate(public.authors):
            assert author in (NOBODY, authors[n])
            if author and public.answers[n].text not in named:
                named.add(public.answers[n].text)
                points = dict(Counter(points) + Counter({author: public.votes[n]}))
        assert {seat: n for seat, n in public.points.items() if n} == points
        assert public.phase != "vote" or not public.votes
        for seat in party.readers():
            view = party.view(seat)
            assert party.works_seen(seat) == {answer.text for answer in public.answers}
            assert (view.authors, view.votes) == (public.authors, public.votes)
            if view.phase == "vote" and view.legal:
                assert [authors[vote.n - 1] for vote in view.legal] == [
                    a for a in authors if a != seat
                ]
            if view.picked:
                votes[seat, view.answers[0].text] = authors[view.picked - 1]
    assert named == set(party.made)
    assert points == Counter(votes.values())


def test_the_order_of_answers_tells_nothing_of_their_authors():
    firsts = Counter()
    for seed in range(90):
        party = Party(quips.GAME, seed, 3, accidents=False, rounds=1)
        for seat in (1, 2, 3):
            party.do(seat, party.filled(seat, quips.rules.Write()))
        firsts[party.made[party.view(NOBODY).answers[0].text]] += 1
    assert min(firsts[seat] for seat in (1, 2, 3)) >= 18


def questions(count, correct=lambda number: [1 + number % 3]):
    return [
        {"question": f"Q{n}?", "answers": [f"A{n}.{k}" for k in range(3)], "correct": correct(n)}
        for n in range(count)
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_view_depends_on_the_right_answer_or_holds_a_later_question(seed):
    """Two quizzes differ only in the right answer to their last question."""
    one = Party(quiz.GAME, seed, questions=questions(3))
    other = Party(quiz.GAME, seed, questions=questions(3, lambda n: [1 + n % 2]))
    for _ in zip(one.steps(), other.steps(), strict=True):
        view = one.view(NOBODY)
        for seat in one.readers():
            sent = one.sent(seat)
            assert (sent == other.sent(seat)) == (view.round < 3 or view.phase == "question")
            assert [n for n in range(3) if f"Q{n}?" in sent or f"A{n}." in sent] == [view.round - 1]


def test_a_right_answer_scores_more_the_sooner_it_came():
    asked = [{"question": "Which?", "answers": list("abc"), "correct": [1, 3], "seconds": 40}]
    party = Party(quiz.GAME, 0, 5, questions=asked)
    for seat, answer, seconds in [(1, 1, 0), (2, 3, 10), (3, 1, 40), (4, 2, 0)]:
        with clock.after(seconds, party.state):
            party.do(seat, quiz.rules.Answer(answer))
    party.do(NOBODY, TimeUp())
    assert party.view(2).votes == [2, 1, 1]
    party.do(NOBODY, TimeUp())
    assert (quiz.GAME.scores(party.state), party.state.winners) == ([1000, 875, 500, 0, 0], [1])


def asked_in(party):
    views = (party.view(1) for _ in party.steps())
    return list({view.round: view for view in views if view.phase == "reveal"}.values())


@pytest.mark.parametrize("shuffle", [False, True])
def test_all_of_a_hosts_questions_are_asked_and_in_order_unless_shuffled(shuffle):
    own = questions(25)
    asked = asked_in(Party(quiz.GAME, 0, 1, accidents=False, questions=own, shuffle=shuffle))
    given = [(each["question"], each["answers"][each["correct"][0] - 1]) for each in own]
    got = [(view.question, view.answers[view.correct[0] - 1]) for view in asked]
    assert sorted(got) == sorted(given)
    assert (got != given) == shuffle
    assert any(view.answers != sorted(view.answers) for view in asked) == shuffle


def test_a_room_gets_the_whole_starter_pack_before_any_question_twice():
    asked, previous = [], None
    for seed in range(15):
        party = Party(quiz.GAME, seed, 1, accidents=False, previous=previous)
        asked, previous = asked + asked_in(party), party.state
    assert len({view.question for view in asked}) == 150
    assert {view.correct[0] for view in asked} == {1, 2, 3, 4}
