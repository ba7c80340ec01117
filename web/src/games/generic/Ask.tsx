import { useReducer, useRef } from "preact/hooks";
import { t } from "../../language/messages";
import { TimeLeft } from "../../room/playing/TimeLeft";
import { type DraftPlace, discard, useSaved } from "../../ui/draft";
import { toast } from "../../ui/Toasts";
import { type Blank, Counter, charactersOf, NumberPicker, TextField } from "./Blanks";
import { Canvas } from "./Canvas";
import { useLastCall } from "./clock";
import type { Area, Props } from "./state";

interface AskProps extends Props {
  ask: NonNullable<Area["ask"]> & { title: string };
  place: DraftPlace;
}

/** The inputs for a move's blanks. What is in them outlives other people's moves and a reload. */
export function Ask({ ask, place, view, send }: AskProps) {
  const { blanks, title, suggestion } = ask;
  const [typed, change, clear] = useSaved<Record<string, string>>(place, {});
  const drawn = useRef<() => Uint8Array | undefined>(undefined);
  const paper = { ...place, key: `${place.key}.picture` };
  const [sheets, takeNewSheet] = useReducer<number, void>((count) => count + 1, 0);
  const event = view.legal[ask.move];
  const firstText = blanks.find(({ kind }) => kind === "text");
  const draws = blanks.some(({ kind }) => kind === "picture");

  const written = ({ name, kind, least }: Blank) =>
    typed[name] ?? (kind === "number" ? String(least) : "");
  const write = ({ name }: Blank, value: string) => change((all) => ({ ...all, [name]: value }));

  function filling(blank: Blank) {
    if (blank.kind === "picture") return drawn.current?.();
    if (blank.kind === "number") return Number(written(blank));
    return charactersOf(written(blank)).slice(0, blank.most).join("");
  }

  async function make(values: unknown[]): Promise<boolean> {
    if (!event) return false;
    if (!(await send([...event, ...values]))) return false;
    for (const each of [place, paper]) discard(each);
    clear();
    takeNewSheet();
    return true;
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

  const timed = Boolean(event && view.state.table.phase);
  // A number that was never sent is no answer, but half a sentence or a drawing is.
  useLastCall(draws ? "drawing" : "text", timed, async () => {
    const values = blanks.map(filling);
    const filled = values.every((value) => value !== undefined && value !== "");
    if (!filled || blanks.every(({ kind }) => kind === "number")) return;
    if (await make(values)) toast(t("generic.sentForYou"));
  });

  const actions = (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard would close, and move the button
    <div class="generic-send" onMouseDown={(pressed) => pressed.preventDefault()}>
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
