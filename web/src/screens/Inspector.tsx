import "./inspector.css";
import { useEffect, useState } from "preact/hooks";
import { t } from "../language/messages";
import { serverUrl } from "../net/http";
import { go } from "../route";
import { TextForm } from "../ui/TextForm";
import { Notice } from "./Notice";

const KEPT = 500;
const ARROWS = { in: t("inspector.sent"), out: t("inspector.got"), ack: t("inspector.ack") };

const ADVICE: Record<string, string> = {
  bad_request: t("inspector.advice.badRequest"),
  unknown_event: t("inspector.advice.unknownEvent"),
  no_such_room: t("inspector.advice.noSuchRoom"),
  room_full: t("inspector.advice.roomFull"),
  name_taken: t("inspector.advice.nameTaken"),
  not_seated: t("inspector.advice.notSeated"),
  already_seated: t("inspector.advice.alreadySeated"),
  not_host: t("inspector.advice.notHost"),
  not_your_turn: t("inspector.advice.notYourTurn"),
  illegal_move: t("inspector.advice.illegalMove"),
  chat_blocked: t("inspector.advice.chatBlocked"),
  unknown_token: t("inspector.advice.unknownToken"),
  too_large: t("inspector.advice.tooLarge"),
  rate_limited: t("inspector.advice.rateLimited"),
  unavailable: t("inspector.advice.unavailable"),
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
        {row.seat
          ? t("inspector.seat", { room: row.room ?? "", seat: row.seat })
          : `${row.game} ${row.client.slice(0, 6)}`}{" "}
        <b>{ARROWS[row.direction]}</b>
      </span>
      {refusal ? (
        <div>
          <p>
            <b>{t("inspector.refused", { code: refusal.error })}</b> {refusal.message}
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
      <Notice title={t("inspector.nothing")}>
        <p>{t("inspector.needs")}</p>
      </Notice>
    );
  }
  async function choose(code: string) {
    go({ inspect: code });
    return true;
  }
  return (
    <main class="lobby">
      <h1>{room ? t("inspector.room", { room }) : t("inspector.allRooms")}</h1>
      <TextForm label={t("lobby.code")} button={t("inspector.inspect")} numeric onSubmit={choose} />
      <section class="panel stack">
        <p role="status">{status === "live" ? t("inspector.live") : t("connecting")}</p>
        <ol class="plain-list" aria-label={t("inspector.events")}>
          {rows.map((row) => (
            <Line key={row.id} row={row} />
          ))}
        </ol>
      </section>
    </main>
  );
}
