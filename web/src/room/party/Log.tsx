import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language/messages";
import { PersonAvatar } from "../../ui/Avatar";
import type { LogLine } from "../visit";

interface LogProps {
  lines: LogLine[];
  label?: string;
  empty: string;
}

/** What happened, or what was said, newest last. */
export function Log({ lines, label = t("room.log"), empty }: LogProps) {
  const list = useRef<HTMLDivElement>(null);
  const newest = lines.at(-1)?.id;
  const toEnd = () => list.current?.scrollTo(0, list.current.scrollHeight);
  useLayoutEffect(toEnd, [newest]);
  useLayoutEffect(() => {
    // In a sheet it has no size until that has opened.
    const observer = new ResizeObserver(toEnd);
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div
      ref={list}
      class="room-log"
      role="log"
      aria-label={label}
      aria-live="off"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
    >
      {lines.length === 0 && <span class="muted">{empty}</span>}
      {lines.map(({ id, text, from }) =>
        from ? (
          <div key={id} class="room-said">
            <PersonAvatar name={from.name} size={26} />
            <p>
              <b>
                <bdi>{from.name}</bdi>
              </b>{" "}
              <bdi>{text}</bdi>
            </p>
          </div>
        ) : (
          <p key={id} class="muted">
            {text}
          </p>
        ),
      )}
    </div>
  );
}
