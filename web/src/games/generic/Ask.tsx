import { useEffect, useReducer, useRef } from "preact/hooks";
import { t } from "../../language/messages";
import { deadline } from "../../room/playing/clock";
import { TimeLeft } from "../../room/playing/TimeLeft";
import { type DraftPlace, discard, useSaved } from "../../ui/draft";
import { lazy } from "../../ui/lazy";
import { useStore } from "../../ui/store";
import { toast } from "../../ui/Toasts";
import { type Blank, Counter, charactersOf, NumberPicker, TextField } from "./Blanks";
import type { Area, Props } from "./state";

const Canvas = lazy(async () => (await import("./Canvas")).Canvas);

/** Unsent work goes out this long before a phase's time is up, so that it arrives in time. */
const LAST_CALL_MS = 1000;

interface AskProps extends Props {
  ask: NonNullable<Area["ask"]> & { title: string };
  place: DraftPlace;
}

function useLastCall(inPhase: boolean, act: () => void): void {
  const end = useStore(deadline);
  const latest = useRef(act);
  latest.current = act;
  const called = useRef(false);
  useEffect(() => {
    if (!inPhase || end === null || called.current) return;
    const timer = setTimeout(
      () => {
        called.current = true;
        latest.current();
      },
      end - LAST_CALL_MS - Date.now(),
    );
    return () => clearTimeout(timer);
  }, [inPhase, end]);
}

/** The inputs for a move's blanks. What is in them outlives other people's moves and a reload. */
export function Ask({ ask, place, latest, send, catchUp }: AskProps) {
  const { blanks, title, suggestion } = ask;
  const [typed, change, clear] = useSaved<Record<string, string>>(place, {});
  const drawn = useRef<() => Uint8Array | undefined>(undefined);
  const paper = { ...place, key: `${place.key}.picture` };
  const [sheets, takeNewSheet] = useReducer<number, void>((count) => count + 1, 0);
  const event = latest.legal[ask.move];
  const firstText = blanks.find(({ kind }) => kind === "text");

  const written = ({ name, kind, least }: Blank) =>
    typed[name] ?? (kind === "number" ? String(least) : "");
  const write = ({ name }: Blank, value: string) => change((all) => ({ ...all, [name]: value }));

  function filling(blank: Blank) {
    if (blank.kind === "picture") return drawn.current?.();
    if (blank.kind === "number") return Number(written(blank));
    return charactersOf(written(blank)).slice(0, blank.most).join("");
  }

  async function make(values: unknown[]) {
    if (!event) return;
    catchUp();
    if (!(await send([...event, ...values]))) return;
    for (const each of [place, paper]) discard(each);
    clear();
    takeNewSheet();
  }

  function submit(submitted: Event) {
    submitted.preventDefault();
    const values = blanks.map(filling);
    const long = blanks.find(
      (blank) => blank.kind === "text" && charactersOf(written(blank)).length > blank.most,
    );
    if (long) toast(t("refusal.blank_too_long", { limit: long.most }));
    else if (values.includes(undefined)) toast(t("generic.drawFirst"));
    else make(values);
  }

  // A number that was never sent is no answer, but half a sentence or a drawing is.
  useLastCall(Boolean(latest.state.table.phase), () => {
    const values = blanks.map(filling);
    const filled = values.every((value) => value !== undefined && value !== "");
    if (filled && blanks.some(({ kind }) => kind !== "number")) make(values);
  });

  const actions = (
    <div class="generic-send">
      <TimeLeft />
      {firstText && suggestion && !written(firstText) ? (
        <button type="button" class="button" onClick={() => write(firstText, suggestion)}>
          {t("generic.suggest")}
        </button>
      ) : (
        firstText && <Counter text={written(firstText)} most={firstText.most} />
      )}
      <button type="submit" class="button primary" aria-disabled={!event}>
        {ask.button}
      </button>
    </div>
  );
  const draws = blanks.some(({ kind }) => kind === "picture");
  return (
    <form class="generic-ask" data-draws={draws} onSubmit={submit}>
      {title && <h2 dir="auto">{title}</h2>}
      {blanks.map((blank) => {
        const field = { blank, value: written(blank), onChange: (to: string) => write(blank, to) };
        if (blank.kind === "number") return <NumberPicker key={blank.name} {...field} />;
        const hint = blank === firstText ? suggestion : undefined;
        const alone = blanks.length === 1;
        return (
          blank.kind === "text" && <TextField key={blank.name} {...field} {...{ hint, alone }} />
        );
      })}
      {draws ? (
        <Canvas key={sheets} place={paper} drawn={drawn}>
          {actions}
        </Canvas>
      ) : (
        actions
      )}
    </form>
  );
}
