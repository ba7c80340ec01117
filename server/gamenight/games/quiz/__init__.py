from gamenight.games.quiz import reading, rules, view
from gamenight.games.quiz.questions import STARTER_PACK
from gamenight.kit import Chance, Game, Memory, texts_beside

KNOWS = 0.6
"""The share of the starter pack that the bot `smart` gets right without guessing."""
_RIGHT_ANSWERS = {each.question: each.answers[0] for each in STARTER_PACK}


def smart(seen: view.QuizView, chance: Chance, memory: Memory) -> rules.Answer:
    right = _RIGHT_ANSWERS.get(seen.question)
    if right is not None and right in seen.answers and chance.random() < KNOWS:
        return rules.Answer(seen.answers.index(right) + 1)
    return chance.choice(seen.legal)


GAME = Game(
    id="quiz",
    texts=texts_beside(__file__),
    colour="blue",
    cover="❓",
    seats=range(1, 101),
    default_seats=4,
    late_joins=True,
    state=rules.Quiz,
    begin=rules.begin,
    decide=rules.decide,
    phase_over=rules.phase_over,
    scores=lambda quiz: quiz.points,
    view=view.view,
    layout=view.layout,
    readers={"questions": reading.READER},
    public_options=("rounds", "shuffle"),
    bots={"smart": smart},
)
