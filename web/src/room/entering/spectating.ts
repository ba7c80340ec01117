import { request } from "../../net/api";
import { watching } from "../../net/entries";
import type { Destination, Listing, Refusal } from "../../net/protocol";
import { Store } from "../../ui/store";
import type { Visit } from "../visit";
import { type Arrival, arrive, follow, pause } from "./arriving";

/** Slow enough to stay under the server's limit on wrong codes. */
const RETRY_MS = 3000;

/** Watches a room unattended: it follows every switch, never navigates and never gives up. */
export class Spectator {
  /** A new one for each game. It stays while the connection is down. */
  readonly visit = new Store<Visit | undefined>(undefined);
  /** Why it is not in the room, while it keeps trying. */
  readonly refusal = new Store<Refusal | undefined>(undefined);
  private stopping = new AbortController();

  constructor(private room: string) {
    this.find();
  }

  private async find(): Promise<void> {
    const { signal } = this.stopping;
    if (signal.aborted) return;
    const found = await request<Listing>(`/api/rooms/${encodeURIComponent(this.room)}`);
    const way = { signal, log: this.visit.value?.log, moved: this.moved };
    this.take(found.ok ? await arrive(found.game, watching(found.room), way) : found);
  }

  private moved = (from: Visit, to: Destination): void => {
    follow(from, to, this.moved).then((arrival) => this.take(arrival));
  };

  private take(arrival: Arrival): void {
    if (this.stopping.signal.aborted) return;
    if (!arrival.ok) {
      this.refusal.set(arrival);
      pause(RETRY_MS).then(() => this.find());
      return;
    }
    const { visit } = arrival;
    visit.lost.watch(() => visit.lost.value && this.take(visit.lost.value));
    this.visit.value?.close();
    this.visit.set(visit);
    this.refusal.set(undefined);
  }

  close(): void {
    this.stopping.abort();
    this.visit.value?.close();
  }
}
