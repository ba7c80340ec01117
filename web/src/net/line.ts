import type { Socket } from "socket.io-client";
import { connect, type Moves } from "./api";
import type { Ack, Move } from "./protocol";

const TICK_MS = 500;
const PING_MS = 1500;
const SILENT_MS = 4500;
/** A ping waits behind a picture, which takes a while on a weak signal. */
const UPLOAD_MS = 15_000;

const isBinary = (part: unknown) => part instanceof ArrayBuffer || ArrayBuffer.isView(part);

/** One connection, which ends when it breaks or falls silent. It is never opened again. */
export class Line<Heard extends object> {
  readonly socket: Socket<Heard, Moves>;
  private unanswered = new Map<(ack?: Ack) => void, Move>();
  /** Since the last sign of life. Counted in ticks, so that a page that froze does not blame the line. */
  private quiet = 0;
  private proven = false;
  private timer = setInterval(() => this.tick(), TICK_MS);

  /** `patience` is for connecting, and again for the first answer. */
  constructor(
    namespace: string,
    private patience: number,
    opened: () => void,
    private broke: () => void,
    password?: string,
  ) {
    this.socket = connect<Heard>(namespace, false, { password });
    (this.socket as Socket)
      .on("connect", () => {
        this.quiet = 0;
        opened();
      })
      .on("connect_error", broke)
      .on("disconnect", broke);
    // Whatever arrives spares a ping. But once something is asked, only its answer will do.
    const heard = () => {
      if (this.proven && this.unanswered.size === 0) this.quiet = 0;
    };
    this.socket.io.on("packet", heard).on("ping", heard);
  }

  /** Resolves to the ack, or to nothing if the line ends first. */
  call<Fields>(move: Move): Promise<Ack<Fields> | undefined> {
    return new Promise((resolve) => {
      const answer = resolve as (ack?: Ack) => void;
      this.unanswered.set(answer, move);
      (this.socket as Socket).emit(...move, (ack: Ack) => {
        this.unanswered.delete(answer);
        this.quiet = 0;
        this.proven = true;
        answer(ack);
      });
    });
  }

  private tick(): void {
    // Nobody is looking, and a hidden page's timers are too coarse to judge by.
    if (document.hidden) {
      this.quiet = Math.min(this.quiet, PING_MS);
      return;
    }
    this.quiet += TICK_MS;
    const uploading = [...this.unanswered.values()].some((move) => move.some(isBinary));
    const limit = !this.proven ? this.patience : uploading ? UPLOAD_MS : SILENT_MS;
    if (this.quiet >= limit) this.broke();
    else if (this.proven && this.quiet >= PING_MS && this.unanswered.size === 0) {
      this.call(["room:ping"]);
    }
  }

  close(): void {
    clearInterval(this.timer);
    this.socket.off().offAny().disconnect();
    for (const answer of this.unanswered.keys()) answer();
    this.unanswered.clear();
  }
}
