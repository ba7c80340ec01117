"""`gamenight-client/bot`."""

import json
import re
import subprocess

from tests.support.docs import split_at
from tests.support.programs import ROOT, require

BOT = """
import { runBot } from "gamenight-client/bot";

console.log("loading");
runBot(
  async (view, memory) => {
    console.log("thinking");
    process.stdout.write("hard");
    memory.turns = (memory.turns ?? 0) + 1;
    return eval(view.answer);
  },
  (end, memory) => end.reason ? end.no.such : console.log(`\\nover after ${memory.turns}`),
);
"""
LEGAL = [{"type": "draw"}, {"type": "write"}]


def test_a_function_answers_each_line_whatever_it_prints_or_throws(tarball_with_4):
    (tarball_with_4 / "function.mjs").write_text(BOT)
    exchanges = [
        ("view.legal[1]", LEGAL[1]),
        ("view.legal.reverse(), 0", LEGAL[1]),
        ("Object.assign(view.legal[1], {text: memory.turns})", {"type": "write", "text": 3}),
        ({"reason": None}, None),
        ("({turns: memory.turns})", {"turns": 1}),
        ("({png: {png: Buffer.from('PNG')}})", {"png": {"png": "UE5H"}}),
        ("null", None),
        ("undefined", "It returned undefined, which is not one of view.legal"),
        ("2", "It returned 2, which"),
        ("view.no.such", r"It threw TypeError: .*, at .*function\.mjs:10"),
        ({"reason": "ended"}, r"It threw TypeError: .*function\.mjs:12"),
        ("({turns: memory.turns})", {"turns": 1}),
    ]
    lines = [
        json.dumps({"legal": LEGAL, "answer": sent} if isinstance(sent, str) else {"end": sent})
        for sent, _ in exchanges
    ]
    command = [require("node"), tarball_with_4 / "function.mjs"]
    done = subprocess.run(
        command, input="\n".join(lines), capture_output=True, text=True, check=True
    )
    want, *answers = map(json.loads, done.stdout.splitlines())
    assert want == {"want": "end"}
    for answer, (_, expected) in zip(answers, exchanges, strict=True):
        assert (
            re.match(expected, answer["error"]) if isinstance(expected, str) else answer == expected
        )
    assert done.stderr.startswith("loading\nthinking\nhard") and "over after 3" in done.stderr


TYPED = """
import { type Bot, runBot } from "gamenight-client/bot";

runBot<"tictactoe">((view) => ({ type: "mark", cell: view.cells.length - 1 }));
runBot<"telephone">(async () => ({ type: "draw", png: { png: new Uint8Array() } }));
runBot<"sketch">(() => ({ type: "draw", png: new Uint8Array() }));
runBot<"mankomania">((view) => view.legal[0]);
runBot<"quips">(() => ({ type: "write", text: "A walrus" }));
runBot<"quiz", { seen: number }>(() => 0, (end, memory) => end.seat + (memory.seen ?? 0));
runBot((view) => view.legal[0]);
// @ts-expect-error: UNO has no such move
export const wrongMove: Bot<"uno"> = () => ({ type: "mark", cell: 1 });
// @ts-expect-error: nor such a field
export const wrongField: Bot<"uno"> = (view) => view.cells.length;
// @ts-expect-error: a forgotten return
export const noMove: Bot<"uno"> = () => {};
"""


def test_the_types_take_the_docs_bots_and_refuse_wrong_ones(tarball_with_4):
    tutorial, reference = split_at("bots/javascript-bot.md", "`gamenight-client/bot`")
    files = {
        "ada.mjs": re.search(r"```js\n(.*?)```", tutorial, re.DOTALL)[1],
        "nim.ts": re.search(r"```ts\n(.*?)```", reference, re.DOTALL)[1],
        "bots.ts": TYPED,
    }
    for name, text in files.items():
        (tarball_with_4 / name).write_text(text)
    flags = ["--noEmit", "--strict", "--checkJs", "--module", "nodenext", "--target", "es2022"]
    command = [ROOT / "node_modules/.bin/tsc", *flags, *files]
    done = subprocess.run(command, cwd=tarball_with_4, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
