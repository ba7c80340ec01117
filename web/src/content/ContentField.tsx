import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { language } from "../language/choice";
import { t } from "../language/messages";
import { serverUrl } from "../net/http";
import type { GameInfo } from "../net/protocol";
import { AsRead } from "./AsRead";
import { encodings, LIKELY_ENCODING } from "./encodings";
import { type Item, type Picked, useReading } from "./preview";
import "./content.css";

interface Props {
  game: GameInfo;
  /** The option. */
  name: string;
  label: string;
  value: unknown;
  /** Why it is not played with, while something else is chosen in its place. */
  setAside?: string;
  /** How many entries the room has, if it does not send them back. */
  kept?: number;
  counted?(count: number): string;
  /** `null` is the starter pack, and `undefined` leaves the room what it has. */
  onChange(value: string | Item[] | null | undefined): void;
}

/** The server cannot read the last three, but says what to do with them. */
const FILE_TYPES = ".xlsx,.csv,.tsv,.txt,text/*,.xls,.ods,.numbers";

const entries = (count: number) => t("words.entries", { count });

/** Rows do not go back into the box. They are only listed. */
function asText(value: unknown): string {
  const items = [value ?? []].flat();
  return items.every((item) => typeof item === "string") ? items.join("\n") : "";
}

/** A box to type or paste a game's content into, or a file of it, and the content as it is read. */
export function ContentField(props: Props) {
  const { game, name, label, value, setAside, counted = entries, onChange } = props;
  const [kept, setKept] = useState(value ? undefined : props.kept);
  const box = useRef<HTMLTextAreaElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(asText(value));
  const [typed, setTyped] = useState(typeof value === "string" ? value : "");
  const [picked, pick] = useState<Picked>();
  const source = picked ?? typed;
  const reading = useReading(game.id, name, source);
  // An option that takes text keeps it as the host wrote it. Any other gets the items as read.
  const takesText = game.option_schema[name]?.anyOf?.some(({ type }) => type === "string");
  const { columns = [], template } = game.content?.[name] ?? {};

  function write(written: string) {
    // Not trimmed: a table may start with an empty cell.
    const content = written.trim() ? written : "";
    pick(undefined);
    setText(written);
    setTyped(content);
    if (takesText || !content) onChange(content || (kept ? undefined : null));
  }

  function dropKept() {
    setKept(undefined);
    onChange(null);
  }

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const file = input.files?.[0];
    if (file) pick({ file, encoding: LIKELY_ENCODING });
    input.value = ""; // so that a mended file can be picked again
  }

  const needsReading = picked || (typed && !takesText);
  const current = reading?.of === source ? reading : undefined;
  useLayoutEffect(() => {
    if (!needsReading || !current?.items) return;
    if (picked) setText(current.text ?? asText(current.items));
    onChange((takesText && current.text) || current.items);
  }, [current]);

  // The form must not be sent with other content than what the host sees.
  const holdUp = needsReading && (current ? current.problem : t("words.reading"));
  useLayoutEffect(() => box.current?.setCustomValidity(holdUp || ""), [holdUp]);

  const given = Array.isArray(value) && value.length > 0 ? (value as Item[]) : undefined;
  const items = setAside ? undefined : source ? reading?.items : given;
  const assumed = picked && reading?.assumed;
  const count = items ? counted(items.length) : kept && t("words.kept", { count: kept });
  return (
    <div class="stack content-field">
      {setAside && <p class="party-note">{setAside}</p>}
      <label class="ui-field">
        {label}
        <textarea
          ref={box}
          class="input"
          rows={2}
          dir="auto"
          value={text}
          onInput={(event) => write(event.currentTarget.value)}
        />
      </label>
      <p role="status" class={reading?.problem ? "content-problem" : "muted"}>
        {reading?.problem ?? count}
      </p>
      {columns.length > 0 && !count && (
        <p class="muted">{t("words.columns", { columns: columns.join(", ") })}</p>
      )}
      <div class="row">
        <input ref={chooser} type="file" accept={FILE_TYPES} hidden onChange={choose} />
        <button type="button" class="button" onClick={() => chooser.current?.click()}>
          {t("words.pickFile")}
        </button>
        {(text || picked || given) && (
          <button type="button" class="button" onClick={() => write("")}>
            {t("words.clear")}
          </button>
        )}
        {kept && !source && (
          <button type="button" class="button" onClick={dropKept}>
            {t("words.starterPack")}
          </button>
        )}
        {(template || columns.length > 0) && (
          <a
            class="button"
            download
            href={serverUrl(`/api/games/${game.id}/${name}/template.xlsx?language=${language}`)}
          >
            {t("words.template")}
          </a>
        )}
      </div>
      {assumed && (
        <EncodingField
          value={picked.encoding}
          onChange={(encoding) => pick({ ...picked, encoding })}
        />
      )}
      {items && <AsRead items={items} />}
      {assumed && items && (
        <label key={JSON.stringify(items)} class="row ui-switch">
          <input type="checkbox" required />
          {t("words.lookRight")}
        </label>
      )}
    </div>
  );
}

function EncodingField({ value, onChange }: { value: string; onChange(value: string): void }) {
  return (
    <label class="ui-field">
      {t("words.encoding")}
      <select class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {encodings().map(([encoding, languages]) => (
          <option key={encoding} value={encoding}>
            {languages}
          </option>
        ))}
      </select>
    </label>
  );
}
