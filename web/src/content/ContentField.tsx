import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/messages";
import { encodings, LIKELY_ENCODING, previewFile, usePreview } from "./preview";
import "./content.css";

interface Picked {
  file: File;
  encoding: string;
}

interface Reading {
  of: Picked;
  text?: string;
  problem?: string;
  /** The file is not Unicode, so only the host can tell whether its words are right. */
  assumed: boolean;
}

async function read(of: Picked): Promise<Reading> {
  const answer = await previewFile(of.file, of.encoding).catch(() => undefined);
  if (!answer) return { of, problem: t("words.cannotOpen"), assumed: false };
  if (answer.ok) return { of, text: answer.text, assumed: Boolean(answer.encoding) };
  return { of, problem: answer.message, assumed: Boolean(answer.values?.encoding) };
}

interface Props {
  label: string;
  value: unknown;
  /** False while a category is chosen in their place. */
  dealt: boolean;
  onChange(words: string | null): void;
}

/** A box to type or paste words into, or to fill from a file, and the words as they are read. */
export function OwnWords({ label, value, dealt, onChange }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const [text, setText] = useState([value ?? []].flat().join(", "));
  const [picked, pick] = useState<Picked>();
  const [lastReading, setReading] = useState<Reading>();
  const preview = usePreview(value);
  const reading = picked && lastReading?.of.file === picked.file ? lastReading : undefined;

  function write(words: string) {
    setText(words);
    // Not trimmed: a table may start with an empty cell.
    onChange(words.trim() ? words : null);
  }

  function replace(words: string) {
    pick(undefined);
    write(words);
  }

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const file = input.files?.[0];
    if (file) pick({ file, encoding: LIKELY_ENCODING });
    input.value = ""; // so that a mended file can be picked again
  }

  // The rest of the form may change while a file is read.
  const latestWrite = useRef(write);
  latestWrite.current = write;
  useEffect(() => {
    if (!picked) return;
    let wanted = true;
    read(picked).then((done) => {
      if (!wanted) return;
      setReading(done);
      if (done.text) latestWrite.current(done.text);
    });
    return () => {
      wanted = false;
    };
  }, [picked]);

  // The form must not be sent with other words than those of the file that was picked.
  const holdUp = reading?.of === picked ? reading?.problem : t("words.reading");
  useLayoutEffect(() => box.current?.setCustomValidity(holdUp ?? ""), [holdUp]);

  const problem = reading?.problem ?? (preview?.ok === false ? preview.message : undefined);
  const setAside = Boolean(value) && !dealt;
  const words = !problem && !setAside && preview?.ok ? preview.words : undefined;
  return (
    <div class="stack sk-own">
      {setAside && <p class="party-note">{t("words.notDealt")}</p>}
      <label class="ui-field">
        {label}
        <textarea
          ref={box}
          class="input"
          rows={2}
          dir="auto"
          value={text}
          onInput={(event) => replace(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <input ref={chooser} type="file" accept=".txt,.csv,.tsv,text/*" hidden onChange={choose} />
        <button type="button" class="button" onClick={() => chooser.current?.click()}>
          {t("words.pickFile")}
        </button>
        {(text || picked) && (
          <button type="button" class="button" onClick={() => replace("")}>
            {t("words.clear")}
          </button>
        )}
      </div>
      {picked && reading?.assumed && (
        <EncodingField
          value={picked.encoding}
          onChange={(encoding) => pick({ ...picked, encoding })}
        />
      )}
      <p role="status" class={problem ? "sk-own-problem" : "muted"}>
        {problem ?? (words && t("words.count", { count: words.length }))}
      </p>
      {words && <WordsAsRead words={words} />}
      {reading?.assumed && !reading.problem && !setAside && (
        <label key={reading.text} class="row ui-switch">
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

function WordsAsRead({ words }: { words: string[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
    <ul class="sk-own-words" aria-label={t("words.asRead")} tabIndex={0}>
      {words.map((word) => (
        <li key={word} dir="auto" translate={false}>
          {word}
        </li>
      ))}
    </ul>
  );
}
