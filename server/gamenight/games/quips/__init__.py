from gamenight.games.quips import rules, view
from gamenight.kit import Chance, Game, Memory, Pack, texts_beside

ANSWERS = Pack(__file__, "answers")


def silly(seen: view.ContestView, chance: Chance, memory: Memory) -> rules.Write | rules.Vote:
    """It has a stock of answers that fit no prompt in particular, and votes at random."""
    if seen.phase == "write":
        return rules.Write(ANSWERS.words(chance.choice(ANSWERS.texts)).in_language(seen.language))
    return chance.choice(seen.legal)


GAME = Game(
    id="quips",
    texts=texts_beside(__file__),
    colour="purple",
    cover="💬",
    seats=range(3, 33),
    default_seats=4,
    late_joins=True,
    state=rules.Contest,
    begin=rules.begin,
    decide=rules.decide,
    phase_over=rules.phase_over,
    scores=lambda contest: contest.points,
    view=view.view,
    layout=view.layout,
    public_options=("rounds",),
    bots={"silly": silly},
)
