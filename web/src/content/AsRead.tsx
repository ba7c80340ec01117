import { useState } from "preact/hooks";
import { t } from "../language/messages";
import type { Item } from "./preview";

/** Rows may hold right answers, which a host who plays along must not see by chance. */
export function AsRead({ items }: { items: Item[] }) {
  const [open, setOpen] = useState(false);
  if (typeof items[0] === "string") return <List items={items} />;
  return (
    <details class="content-rows" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("words.showRows")}</summary>
      {open && <List items={items} />}
    </details>
  );
}

function List({ items }: { items: Item[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
    <ul class="content-items" aria-label={t("words.asRead")} tabIndex={0}>
      {items.map((item, index) => (
        <li key={index} dir="auto" translate={false}>
          {typeof item === "string" ? item : <Row row={item} />}
        </li>
      ))}
    </ul>
  );
}

const inOneLine = (cells: unknown[]) =>
  cells
    .map((cell) => [cell ?? []].flat().join(" / "))
    .filter(Boolean)
    .join(" · ");

/** A row with `answers` and `correct` is a question: the second numbers the first, from 1. */
function Row({ row }: { row: Record<string, unknown> }) {
  const { answers, correct, ...rest } = row;
  const right = [correct].flat();
  if (!Array.isArray(answers) || typeof right[0] !== "number") {
    return <>{inOneLine(Object.values(row))}</>;
  }
  const [question, ...details] = Object.values(rest);
  return (
    <>
      <b>{inOneLine([question])}</b> <small class="muted">{inOneLine(details)}</small>
      <span class="content-answers">
        {answers.map((answer, index) =>
          right.includes(index + 1) ? (
            <mark key={index}>
              <span role="img" aria-label={t("words.right")}>
                ✓
              </span>{" "}
              {answer}
            </mark>
          ) : (
            <span key={index}>{answer}</span>
          ),
        )}
      </span>
    </>
  );
}
