"""What `check_game` finds in a party game, and which mistakes stop one from loading."""

from itertools import count

import pytest

from gamenight.games.registry import game_in
from gamenight.kit import NotConforming, check_game
from gamenight.kit.errors import CannotLoad
from tests.support.own_games import SHOW, TUG, WEREWOLF

_files = count()


def edited(folder, file, old, new):
    source = file.read_text()
    assert source.count(old) == 1
    (copy := folder / f"edited_{next(_files)}.py").write_text(source.replace(old, new))
    return copy


@pytest.mark.slow
@pytest.mark.parametrize("file", [WEREWOLF, SHOW, TUG], ids=lambda file: file.stem)
def test_a_party_game_passes(file):
    check_game(game_in(file), matches=1)


def test_werewolf_is_short_and_imports_only_the_kit():
    lines = WEREWOLF.read_text().splitlines()
    ours = {line.split()[1] for line in lines if "gamenight" in line and "import " in line}
    assert (len(lines) <= 200, ours) == (True, {"gamenight.kit"})


FOUND = {
    "a phase that cannot end": (
        *(WEREWOLF, 'yield Phase("verdict", seconds=6)', 'yield Say("spared")'),
        "The phase 'vote' cannot end",
    ),
    "pauses in a circle": (
        *(
            WEREWOLF,
            'Phase("vote", village.alive, village.options.seconds)',
            'Phase("talk", (), 0)',
        ),
        "over 10000 facts",
    ),
    "phases with no hook": (WEREWOLF, "    phase_over=phase_over,\n", "", "needs phase_over="),
    "a blank that nobody can fill": (
        *(
            SHOW,
            "            yield Wrote(",
            "            raise kit.Refused('illegal_move', 'No.')\n            yield Wrote(",
        ),
        "Write.*nobody can fill",
    ),
    "a text that one language lacks": (
        *(WEREWOLF, '    "seen": "Du siehst die Rolle von {name}: {role}.",\n', ""),
        "the text 'seen' is missing in de",
    ),
    "a text that none has": (WEREWOLF, 'Say("seen",', 'Say("saw",', "no message 'saw'.*line 78"),
    "a text in a layout": (WEREWOLF, 'Say("you",', 'Say("thou",', "drawn.*no message 'thou'"),
    "a value that a text needs": (
        *(WEREWOLF, "Du siehst die Rolle von {name}", "Du siehst die Rolle von {nane}"),
        "'seen' in de needs 'nane'",
    ),
    "a secret move that shows": (
        *(
            WEREWOLF,
            'village.picks.values()) if village.phase == "verdict" else []',
            "village.picks)",
        ),
        "'night' is secret, yet `votes` in .* view shows that seat \\d has moved",
    ),
    "a secret phase's seats that show": (
        *(WEREWOLF, "alive=village.alive[:]", "alive=village.alive + [*village.awaited()]"),
        "'night' is secret, yet `alive` in .* view shows that seats .* are awaited",
    ),
    "a fact that reads the clock": (
        *(
            SHOW,
            "        stage.lines[self.seat] = self.text",
            "        stage.played += stage.elapsed > 0",
        ),
        "`played` is 1, but folding the facts gives 0",
    ),
    "a button in one language": (
        *(SHOW, "class Draw(kit.Move):", 'class Draw(kit.Move, tag="paint"):'),
        "a button says 'Paint' in every language; add 'move.paint'",
    ),
    "a latecomer who is left out": (
        *(SHOW, "stage.every_seat(), stage.options.seconds", "(1, 2), stage.options.seconds"),
        "whoever joins late never gets to move",
    ),
    "scores that are no numbers": (SHOW, "stage: stage.points", "stage: {1: 'x'}", "scores= must"),
}


@pytest.mark.parametrize("mistake", FOUND)
def test_check_game_finds(tmp_path, mistake):
    *edit, cause = FOUND[mistake]
    with pytest.raises(NotConforming, match=cause):
        check_game(game_in(edited(tmp_path, *edit)), matches=2)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Annotated[int, Meta(ge=1, le=6)]", "int", r"Guess.face cannot be blank"),
        ("Meta(ge=1, le=6)", "Meta(ge=7, le=6)", r"nobody can fill Guess.face"),
        ("max_length=80", "max_length=0", r"nobody can fill Write.text"),
        (
            "picture: Picture = BLANK",
            "picture: Picture = BLANK\n    big: bool = True",
            "last fields",
        ),
        (
            "picture: Picture = BLANK",
            "a: Picture = BLANK\n    b: Picture = BLANK",
            "only one Picture",
        ),
        ('"Say at least {least}."', '"Say at least {least."', "'too_few' in en"),
        ('"title": "Die Show"', '"title": "Die {x} Show"', "'title' in de needs 'x'"),
        ('colour="orange"', 'colour="#f80"', "colour= is one of"),
        ('cover="🎤"', 'cover="A whole sentence"', "cover= is an emoji"),
        ("late_joins=True", "default_seats=1", "default_seats= must be one of"),
        ("late_joins=True", 'teams=("A", "B")', "teams= takes Teams"),
        ('"reveal_seconds"),', '"reveal"),', "Pace has no option reveal"),
        ("range(2, 101)", "range(2, 102)", "from 1 to 100"),
    ],
)
def test_a_mistake_in_a_declaration_is_an_error_at_loading(tmp_path, old, new, cause):
    file = edited(tmp_path, SHOW, old, new)
    with pytest.raises(CannotLoad, match=rf"{file.name}, line \d+: .*{cause}"):
        game_in(file)
