"""`check_game` passes good games, and tells the author of a broken one where and why."""

import re

import pytest

from gamenight.games.registry import built_in_games
from gamenight.kit import NotConforming, check_game
from tests.kit.sources import line_of, nim, run
from tests.rooms.helpers import GAMES

TAKE = "    yield Took(move.count)\n"
NEXT = "    yield Turn(heap.after(seat)) if heap.sticks else Ended([seat])\n"
SHOW = "    return HeapView("
OWN_REFUSALS = "own_refusals=True"
REFUSE = """\
    if seat != heap.turn or not 0 < move.count <= heap.sticks:
        raise Refused("illegal_move", "No.")
"""


def fact(field, apply="pass"):
    return f"""
class Noted(Fact[Heap], tag="noted"):
    note: {field}
    def apply(self, heap): {apply}
"""


def rule(name, body):
    return {"add": f"def {name}(heap, _, chance): {body}", "arguments": f"{name}={name}"}


def with_fact(field, value):
    return nim({TAKE: f"{TAKE}    yield Noted({value})\n"}, add=fact(field))


def with_bot(body):
    return nim(arguments=f"bots={{'keen': lambda view, chance, memory: {body}}}")


# In a message, … stands for what depends on the seed, and HERE for the line marked "# here".
BROKEN = {
    "a listed move is refused": (
        nim({TAKE: f'    if move.count == 2: raise Refused("illegal_move", "Greedy.")\n{TAKE}'}),
        "after the start: seat 1 is offered Take(count=2), which is refused: Greedy.",
    ),
    "a sample forgets a field": (
        nim(arguments="sample=lambda view, seen, chance: Heap(options=Options(), seats=2)"),
        "…the sample of seat 2's view shows `taken` as [], not […]",
    ),
    "a sample crashes": (
        nim(add="def sample(view, seen, chance): seen[0]  # here", arguments="sample=sample"),
        "after the start: the sample of seat 1's view fails: IndexError: … (HERE)",
    ),
    "a listed move crashes": (
        nim({TAKE: f"    if move.count == 2: chance.choice([])  # here\n{TAKE}"}),
        "after the start: seat 1 is offered Take(count=2), which fails: IndexError: … (HERE)",
    ),
    "a listed move does nothing": (
        nim({TAKE: f"    if move.count == 2: return\n{TAKE}"}),
        "after the start: seat 1 is offered Take(count=2), which yields no fact",
    ),
    "decide yields nothing at all": (
        nim({TAKE: "    Took(move.count)\n", NEXT: ""}),
        "after the start: seat 1 is offered Take(count=1), which fails: "
        "The rules returned None; they must yield facts.",
    ),
    "decide yields the move": (
        nim({TAKE: "    yield move\n"}),
        "…which fails: The rules yielded a Take, which is no Fact[Heap] "
        "declared before the Game. (nim.py, line …)",
    ),
    "a fact is declared too late": (
        nim({TAKE: "    yield Noted(1)\n"}) + fact("int"),
        "…The rules yielded a Noted, which is no Fact[Heap] declared before the Game. (…)",
    ),
    "a fact takes the tag of the kit's": (
        nim({'tag="took"': 'tag="turn"'}),
        "at the start: the rules fail: The rules yielded Turn, but Took has taken its tag.",
    ),
    "the rules go round in a circle": (
        nim({TAKE: "    while True: yield Turn(1)\n"}),
        "…which fails: The rules yielded over 10000 facts for one move. (nim.py, line …)",
    ),
    "a listed move is refused after a fact": (
        nim({NEXT: '    raise Refused("illegal_move", "No.")\n'}),
        "after the start: seat 1 is offered Take(count=1), which is refused after Took(count=1) "
        "has changed the state; refuse before the first `yield`",
    ),
    "a move out of turn is refused after a fact": (
        nim({NEXT: REFUSE.replace("heap.sticks", "2") + NEXT}, arguments=OWN_REFUSALS),
        "…: seat … sends Take(count=…), which is refused after Took(count=…) has changed…",
    ),
    "no move is listed": (
        nim({"n <= heap.sticks": "n < heap.sticks"}),
        "after move …: seat … is awaited, but its view lists no move",
    ),
    "nothing is dealt": (
        nim({"= 7": "= 0"}),
        "after the start: seat 1 is awaited, but its view lists no move; …pass `begin=`",
    ),
    "a fact is made but not yielded": (
        nim({TAKE: "    Took(move.count)\n"}),
        "at move 50, …; they yielded nothing but `Turn`: is a `yield` missing before a fact?",
    ),
    "the match never ends": (
        nim({TAKE: "    yield Took(0)\n"}),
        "at move 50, …: the match has not ended after 50 moves; "
        "yield `Ended`, or raise `most_moves`",
    ),
    "the turn goes to no seat": (
        nim({"heap.after(seat)": "seat + 1"}),
        "after move 2, Take(count=…) by seat 2: the match waits for seat 3, which does not exist",
    ),
    "nobody is awaited": (
        nim({"= []\n": "= []\n    def awaited(self): return []\n"}),
        "after the start: the match is not over, yet no seat is awaited",
    ),
    "the match waits for a leaver": (
        nim({"= 7": "= 60"}, **rule("leave", "yield Turn(heap.turn)")),
        "after move …: the match waits for seat …, which has left",
    ),
    "a winner is no seat": (
        nim({"Ended([seat])": "Ended([0])"}),
        "at move …: the winners [0] are not all seats",
    ),
    "begin crashes": (
        nim(**rule("begin", "yield Turn(1 // 0)  # here")),
        "at the start: the rules fail: ZeroDivisionError: … (HERE)",
    ),
    "decide changes the state": (
        nim({TAKE: f"    heap.taken.append(0)\n{TAKE}"}),
        "at move 1, Take(count=…) by seat 1: `taken` is [0, …], but folding the facts gives […]; "
        "change the state only in a fact's `apply`, from the fact's fields",
    ),
    "a default is random": (
        nim({"int = 7": "float = __import__('msgspec').field(default_factory=random.random)"}),
        "at the start: two new states differ in `sticks`; …what is random belongs in `begin`",
    ),
    "decide uses the global random": (
        nim({TAKE: "    yield Took(random.randint(1, move.count))\n"}),
        "after the start: seat 1 is offered Take(count=1), which uses the `random` module; "
        "use only the `chance` that is passed in",
    ),
    "begin uses the global random": (
        nim(**rule("begin", "yield Turn(random.randint(1, 2))")),
        "at the start: a rule uses the `random` module; …",
    ),
    "the view uses the global random": (
        nim({SHOW: f"    random.random()\n{SHOW}"}),
        "at the start: the view or the layout uses the `random` module; …",
    ),
    "decide has randomness of its own": (
        with_fact("float", "random.SystemRandom().random()"),
        "at move 1, Take(count=…) by seat 1: the same seed gave … and then …; "
        "use only the `chance` that is passed in, and keep nothing outside the state",
    ),
    "a fact is given the state's list": (
        nim({TAKE: f"    yield Noted(heap.taken)\n{TAKE}"}, add=fact("list[int]")),
        'at move 1, Take(count=…) by seat 1: the fact Noted was {"type":"noted","note":[]} and '
        "later became …; it shares a list, dict or set with the state: copy that",
    ),
    "the state is given a fact's list": (
        nim(
            add=fact("list[int]", "heap.taken = self.note") + "def begin(*_): yield Noted([])",
            arguments="begin=begin",
        ),
        "at the start: the fact Noted was … and later became …; it shares a list…",
    ),
    "a fact is no JSON": (
        with_fact("object", "range(2)"),
        "…which fails: Noted cannot be stored: … range … (nim.py, line …)",
    ),
    "a fact is not as annotated": (
        with_fact("int", "'one'"),
        "…which fails: Noted cannot be read back: "
        "Expected `int`, got `str` - at `$.note` (nim.py, line …)",
    ),
    "the view crashes for a spectator": (
        nim({SHOW: f"    {{1: [], 2: []}}[seat]  # here\n{SHOW}"}),
        "at the start: a spectator's (seat 0) view fails: KeyError: 0 (HERE)",
    ),
    "the view is not as annotated": (
        nim({"HeapView(heap.taken,": "HeapView(['seven'],"}),
        "at the start: a spectator's (seat 0) view does not survive JSON: ValidationError: "
        "Expected `int`, got `str` - at `$.taken[0]`",
    ),
    "the view arrives changed": (
        nim({"HeapView(heap.taken,": "HeapView({7},"}),
        "at the start: …view does not survive JSON: `taken` is {7}, and arrives as [7]",
    ),
    "the view changes the state": (
        nim({SHOW: f"    heap.taken.clear()\n{SHOW}"}),
        "at move 1, …: `taken` is [], but …; the view or the layout has changed the state",
    ),
    "the layout crashes": (
        nim(add="def layout(view, names): names[0]  # here", arguments="layout=layout"),
        "at the start: a spectator's (seat 0) table cannot be drawn: KeyError: 0 (HERE)",
    ),
    "a cell's text is a number": (
        nim(arguments="layout=lambda view, names: Layout([Row([Cell(7)])])"),
        "at the start: …table cannot be drawn: ValidationError: "
        "Expected `str`, got `int` - at …text`",
    ),
    "a bot crashes": (with_bot("view.legal[5]"), "after …: the bot keen fails: IndexError: …"),
    "a bot cheats": (
        with_bot("Take(7)"),
        "after …: the bot keen chose Take(count=7), which is not in `legal`",
    ),
    "a bot uses the global random": (
        with_bot("random.choice(view.legal)"),
        "after …: the bot keen uses the `random` module; …",
    ),
    "a bot changes the state": (
        with_bot("view.taken.append(0) or view.legal[0]"),
        "after …: `taken` is …; the bot keen has changed the state through its view",
    ),
}


@pytest.mark.parametrize("mistake", BROKEN)
def test_a_broken_game_is_told_the_move_and_the_cause(mistake):
    source, expected = BROKEN[mistake]
    if "HERE" in expected:
        expected = expected.replace("HERE", f"nim.py, line {line_of(source, '# here')}")
    with pytest.raises(NotConforming) as failure:
        check_game(run(source).GAME, most_moves=50)
    pattern = r"nim, 2 seats, seed \d, " + re.escape(expected).replace("…", ".*")
    assert re.fullmatch(pattern, str(failure.value)), failure.value


@pytest.mark.parametrize(
    "source",
    [
        nim(),
        nim(arguments="seats=(1, 2, 5), layout=None"),
        nim({TAKE: REFUSE + TAKE}, arguments=OWN_REFUSALS),
        nim({TAKE: "    yield Took(chance.randint(1, move.count))\n"}),
        nim({"= []\n": "= []\n    rank: object = lambda card: card\n"}),
        nim(**rule("leave", "yield Ended([])")),
    ],
    ids=["plain", "seats", "own refusals", "chance", "a state that does not pickle", "leaving"],
)
def test_a_good_game_passes(source):
    check_game(run(source).GAME)


@pytest.mark.slow
@pytest.mark.parametrize("id", GAMES)
def test_the_built_in_games_pass(id):
    """The party games' own tests do the same for them."""
    check_game(built_in_games()[id], matches=2)


def test_a_turn_that_never_passes_is_told():
    with pytest.raises(NotConforming, match=r"^nim, 2 seats: only seat 1 ever moves; yield `Turn`"):
        check_game(run(nim({NEXT: "    if not heap.sticks: yield Ended([seat])\n"})).GAME)


def test_options_reach_the_rules():
    source = nim({TAKE: f"    assert heap.options.bot_delay == 5\n{TAKE}"})
    check_game(run(source).GAME, options={"bot_delay": 5})


def test_checking_no_match_is_not_a_pass():
    with pytest.raises(ValueError, match="at least 1"):
        check_game(run(nim()).GAME, matches=0)
