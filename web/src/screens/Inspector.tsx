import "./inspector.css";
import { useEffect, useState } from "preact/hooks";
import { serverUrl } from "../net/urls";
import { go } from "../route";
import { TextForm } from "../ui/TextForm";
import { Notice } from "./Notice";

const KEPT = 500;
const ARROWS = { in: "sent", out: "got", ack: "ack" };

const ADVICE: Record<string, string> = {
  bad_request: "The arguments do not fit the event. Each is a separate argument of emit.",
  unknown_event: "Check the spelling, and that the socket is on this game's namespace.",
  no_such_room: "The code is wrong, the room has closed, or it plays another game.",
  room_full: "Every place is taken, or the match has started.",
  name_taken: "Names are unique in a room, ignoring case.",
  not_seated: "This event needs a seat. After a reconnect, send room:resume first.",
  already_seated: "A connection has one seat. Leave the room before entering another.",
  not_host: "Only the host's seat may send this.",
  not_your_turn: "Wait for the event that asks this seat to move.",
  illegal_move: "The rules do not allow it now. room:view lists what they do, under legal.",
  chat_blocked: "Chat opens again when the match is over.",
  unknown_token: "The seat was given up, or its room has closed. Join again.",
  too_large: "It is over one of the server's limits.",
  rate_limited: "Wait a moment, then send it again.",
  unavailable: "The server could not do it. Nothing changed, so it may be sent again.",
};

interface Row {
  id: number;
  client: string;
  game: string;
  room: string | null;
  seat: number;
  direction: keyof typeof ARROWS;
  text: string;
  usage?: string;
  refusal?: { error: string; message: string };
}

function useRows(room: string): [Row[], "connecting" | "live" | "refused"] {
  const [rows, setRows] = useState<Row[]>([]);
  const [status, setStatus] = useState<"connecting" | "live" | "refused">("connecting");
  useEffect(() => {
    const source = new EventSource(serverUrl(`/api/inspector?room=${encodeURIComponent(room)}`));
    const usages = new Map<string, string | undefined>();
    let id = 0;
    source.onopen = () => setStatus("live");
    source.onerror = () =>
      setStatus(source.readyState === source.CLOSED ? "refused" : "connecting");
    source.onmessage = ({ data }) => {
      const row: Row = { ...JSON.parse(data), id: ++id };
      if (row.direction === "in") usages.set(row.client, row.usage);
      else if (row.refusal) row.usage = usages.get(row.client);
      setRows((known) => [row, ...known.slice(0, KEPT)]);
    };
    return () => source.close();
  }, [room]);
  return [rows, status];
}

function Line({ row }: { row: Row }) {
  const { refusal } = row;
  return (
    <li class={`inspector-row ${row.direction} ${refusal ? "refused" : ""}`}>
      <span class="muted">
        {row.seat ? `${row.room} seat ${row.seat}` : `${row.game} ${row.client.slice(0, 6)}`}{" "}
        <b>{ARROWS[row.direction]}</b>
      </span>
      {refusal ? (
        <div>
          <p>
            <b>Refused, {refusal.error}:</b> {refusal.message}
          </p>
          <p>{ADVICE[refusal.error]}</p>
          {row.usage && <code>{row.usage}</code>}
        </div>
      ) : row.text.length > 160 ? (
        <details>
          <summary>
            <code>{row.text.slice(0, 70)}…</code>
          </summary>
          <code>{row.text}</code>
        </details>
      ) : (
        <code>{row.text}</code>
      )}
    </li>
  );
}

/** For the authors of clients: what crosses the wire, as it happens. */
export function Inspector({ room }: { room: string }) {
  const [rows, status] = useRows(room);
  if (status === "refused") {
    return (
      <Notice title="Nothing to inspect">
        <p>The inspector needs a server started with --testing, and a room that is open on it.</p>
      </Notice>
    );
  }
  async function choose(code: string) {
    go({ inspect: code });
    return true;
  }
  return (
    <main class="lobby">
      <h1>Inspector: {room ? `room ${room}` : "all rooms"}</h1>
      <TextForm label="Room code" button="Inspect" numeric onSubmit={choose} />
      <section class="panel stack">
        <p role="status">{status === "live" ? "Live, newest first." : "Connecting…"}</p>
        <ol class="plain-list" aria-label="Events">
          {rows.map((row) => (
            <Line key={row.id} row={row} />
          ))}
        </ol>
      </section>
    </main>
  );
}
