import type { Game } from "../games/game";
import type { ChatLine, Destination, Move, Party, Refusal, RoomView } from "../net/protocol";
import { forgetSeat } from "../net/seats";
import { Session } from "../net/session";
import { go } from "../route";
import { Store } from "../ui/store";
import { toast } from "../ui/Toasts";
import { deadline } from "./clock";
import { Pacer, prepared } from "./pacer";

const LOG_LINES = 200;

export interface LogLine {
  id: number;
  text: string;
  from?: ChatLine;
}

/** Everything that the screens know about the room this page is in. */
export class Visit {
  readonly log = new Store<LogLine[]>([]);
  /** It arrives before the first view. Not paced: it is always the latest. */
  readonly party = new Store<Party | undefined>(undefined);
  readonly moving = new Store(false);
  readonly lost = new Store<Refusal | undefined>(undefined);
  /** The match whose rematch somebody has voted down. */
  readonly declined = new Store<string | null | undefined>(undefined);
  readonly pacer: Pacer;
  readonly session: Session;
  room: string | undefined;
  private latest: RoomView | undefined;
  private lines = 0;

  constructor(
    readonly game: Game,
    entry: Move,
    moved: (to: Destination) => void,
  ) {
    this.pacer = new Pacer(game.ui, (text) => this.note(text));
    this.session = new Session(game, entry, {
      view: (view) => this.show(view),
      chat: (line) => this.note(line.text, line),
      party: (party) => this.party.set(party),
      chatSoFar: (lines) => this.restoreChat(lines),
      event: (name) => {
        if (name === game.ui.vote?.declined) this.declined.set(this.latest?.match);
      },
      moved,
      lost: (reason) => this.lost.set(reason),
    });
  }

  private show(view: RoomView): void {
    this.room = view.room;
    const left = view.seconds_left;
    deadline.set(left === null ? null : Date.now() + left * 1000);
    const { ui } = this.game;
    const arriving = !this.latest && view.phase !== "waiting";
    this.latest = prepared(ui, view, this.latest);
    const recap = arriving && ui.recap?.(this.latest.state);
    if (recap) this.note(recap);
    this.pacer.push(this.latest);
  }

  private restoreChat(lines: ChatLine[]): void {
    const said = lines.map((from) => ({ id: ++this.lines, text: from.text, from }));
    this.log.set([...said, ...this.log.value.filter((line) => !line.from)]);
  }

  private note(text: string, from?: ChatLine): void {
    this.log.set([...this.log.value.slice(-LOG_LINES), { id: ++this.lines, text, from }]);
  }

  /** Shows a refusal in the server's words, and resolves to whether the event was accepted. */
  ask = async (event: Move): Promise<boolean> => {
    const ack = await this.session.send(event);
    if (!ack.ok) toast(ack.message);
    else if (event[0] === "room:leave" || event[0] === this.game.ui.quit) {
      if (this.room) forgetSeat(this.room);
      go({});
    }
    return ack.ok;
  };

  move = async (move: Move): Promise<boolean> => {
    this.moving.set(true);
    const accepted = await this.ask(move);
    this.moving.set(false);
    return accepted;
  };

  /** Resolves once in the room, or to the reason why not. */
  entered(): Promise<Refusal | undefined> {
    return new Promise((resolve) => {
      this.session.online.watch(() => this.session.online.value && resolve(undefined));
      this.lost.watch(() => resolve(this.lost.value));
    });
  }

  close(): void {
    this.session.close();
    this.pacer.skip();
  }
}
