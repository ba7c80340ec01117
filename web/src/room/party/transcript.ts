import type { ChatLine } from "../../net/protocol";
import { Store } from "../../ui/store";

/** Of chat and of play, each: a long match must not push the chat out. */
const MOST_LINES = 200;

export interface LogLine {
  id: number;
  text: string;
  from?: ChatLine;
  /** See `Beat.later`. */
  later?: string;
}

function asKept(line: LogLine): LogLine[] {
  if (line.later === undefined) return [line];
  return line.later ? [{ id: line.id, text: line.later }] : [];
}

const same = (a: ChatLine, b?: ChatLine) => a.name === b?.name && a.text === b.text;

/** What was said in a room, which goes on from one game to the next, and this match's moves. */
export class Transcript extends Store<LogLine[]> {
  private match: string | null = null;
  private added = 0;

  constructor() {
    super([]);
  }

  /** Forgets the moves of any other match. */
  turnTo(match: string | null): void {
    if (match !== this.match) this.set(this.value.filter(({ from }) => from));
    this.match = match;
  }

  add(text: string, from?: ChatLine, later?: string): void {
    const lines = later === undefined ? this.value : this.value.flatMap(asKept);
    const alike = lines.filter((line) => !line.from === !from);
    const oldest = alike.length >= MOST_LINES ? alike[0] : undefined;
    const id = ++this.added;
    this.set([...lines.filter((line) => line !== oldest), { id, text, from, later }]);
  }

  /** Adds those of the server's last lines that this page has missed. */
  catchUp(lines: ChatLine[]): void {
    const known = this.value.flatMap((line) => line.from ?? []);
    const overlaps = (count: number) => known.slice(-count).every((a, i) => same(a, lines[i]));
    let count = Math.min(known.length, lines.length);
    while (count > 0 && !overlaps(count)) count--;
    for (const line of lines.slice(count)) this.add(line.text, line);
  }
}
