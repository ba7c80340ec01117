import pickle
import pickletools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.adapters.codec import Garbage
from gamenight.games.tictactoe.published.codec import TicTacToePickles
from gamenight.games.uno.published.codec import UnoFrames

quick = settings(max_examples=120, deadline=None, derandomize=True, database=None)
cuts = st.lists(st.integers(0, 300), max_size=12) | st.just(range(300))

contents = st.text(st.characters(min_codepoint=32, max_codepoint=126, exclude_characters="!"))
frames = st.tuples(st.sampled_from(["CG", "JG", "RR", "SC", "IA", "ZZ"]), contents)
cells = st.lists(st.sampled_from(["x", "o", "", " ", "X"]) | st.text(max_size=4), max_size=12)
boards = st.tuples(cells, st.integers(2, 5))


def framed(sent):
    return "".join(f"UNO{kind}{content}!" for kind, content in sent).encode()


def pickled(sent):
    return b"".join(pickle.dumps(*board) for board in sent)


@st.composite
def damaged(draw, streams):
    """Random bytes rarely get past a header, so good streams are spoilt too."""
    data = bytearray(draw(streams))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 2))] = draw(st.binary(max_size=2))
    return bytes(data)


def decode(kind, data, cuts=()):
    """The events, and whether garbage followed them."""
    codec, events, edges = kind(), [], [0, *sorted(cuts), None]
    try:
        for index in range(len(edges) - 1):
            codec.feed(data[edges[index] : edges[index + 1]])
            events.extend(iter(codec.next_event, None))
    except Garbage:
        return events, True
    return events, False


@quick
@given(st.lists(frames, max_size=5), cuts)
def test_frames_survive_any_split(sent, cuts):
    expected = [[kind, content] if content else [kind] for kind, content in sent]
    assert decode(UnoFrames, framed(sent), cuts) == (expected, False)


@pytest.mark.slow
@quick
@given(st.lists(boards, max_size=4), cuts)
def test_pickles_survive_any_split(sent, cuts):
    expected = [["BOARD", cells] for cells, _ in sent]
    assert decode(TicTacToePickles, pickled(sent), cuts) == (expected, False)


@quick
@given(st.binary() | damaged(st.lists(frames, min_size=1, max_size=4).map(framed)), cuts)
def test_any_bytes_give_only_the_frames_they_spell(data, cuts):
    events, _ = whole = decode(UnoFrames, data)
    assert decode(UnoFrames, data, cuts) == whole
    assert data.startswith(framed((event[0], "".join(event[1:])) for event in events))


OPCODES = [b"(", b"a", b"e", b"]", b"\x94", b"q\x01", b"h\x00", b"h\x01", b"\x8c\x01x", b"."]
soups = st.lists(st.sampled_from(OPCODES), max_size=8).map(
    lambda opcodes: b"\x80\x04]" + b"".join(opcodes) + b"."
)


@quick
@given(st.binary() | soups | damaged(st.lists(boards, min_size=1, max_size=2).map(pickled)), cuts)
def test_any_bytes_give_only_the_lists_that_python_would_read(data, cuts):
    events, _ = whole = decode(TicTacToePickles, data)
    assert decode(TicTacToePickles, data, cuts) == whole
    if events:
        assert not {"GLOBAL", "STACK_GLOBAL"} & {op.name for op, *_ in pickletools.genops(data)}
        assert events[0] == ["BOARD", pickle.loads(data)]


def test_every_other_opcode_is_garbage_at_once():
    waited_on = {
        byte
        for byte in range(256)
        for start in (b"\x80\x04]", b"\x80\x04]\x8c\x01x", b"\x80\x04](")
        if not decode(TicTacToePickles, start + bytes([byte]))[1]
    }
    assert {pickletools.code2op[chr(byte)].name for byte in waited_on} == {
        *("MARK", "APPEND", "APPENDS", "BINUNICODE", "SHORT_BINUNICODE"),
        *("BINPUT", "MEMOIZE", "BINGET", "STOP"),
    }


@pytest.mark.parametrize(
    "data",
    [
        *(pickle.dumps(value) for value in ([["x"]], ("x",), [1], [b"x"], ["x" * 17], [len])),
        pickle.dumps(["x"], 0),
        pickle.dumps(["x"], 1),
        pickle.dumps(["x"] * 200),
        pickle.dumps(["\ud800"]),
        b"\x80\x06].",
        b"\x80\x04]\x94h\x00a.",
        b"\x80\x04\x95" + b"\xff" * 8,
        b"\x80\x02]X\xff\xff\xff\xff",
    ],
)
def test_only_a_flat_list_of_short_strings_is_read(data):
    assert decode(TicTacToePickles, data) == ([], True)


def test_a_frame_has_at_most_1024_bytes():
    assert decode(UnoFrames, framed([("JG", "1" * 1018)])) == ([["JG", "1" * 1018]], False)
    assert decode(UnoFrames, framed([("JG", "1" * 1019)])) == ([], True)
