import { useEffect, useState } from "preact/hooks";
import { request } from "../net/api";
import type { Ack, GameId } from "../net/protocol";

const ASK_MS = 400;

export interface Status {
  /** Another with each start of the server. */
  life: string;
  games: GameId[];
  /** Why the files do not load. */
  error: string | null;
  /** The last that a game raised while it ran. */
  bug: string | null;
}

/** The server's latest answer. A save restarts it, so there is no connection to keep. */
export function useStatus(): Ack<Status> | undefined {
  const [status, setStatus] = useState<Ack<Status>>();
  useEffect(() => {
    let gone = false;
    async function ask() {
      const answer = await request<Status>("/api/dev");
      if (gone) return;
      setStatus((last) => (JSON.stringify(last) === JSON.stringify(answer) ? last : answer));
      if (answer.ok || answer.error !== "bad_request") setTimeout(ask, ASK_MS);
    }
    ask();
    return () => {
      gone = true;
    };
  }, []);
  return status;
}
