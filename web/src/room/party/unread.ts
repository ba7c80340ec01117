import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Store, useStore } from "../../ui/store";
import { toast } from "../../ui/Toasts";
import type { RoomProps } from "./people";

const TOAST_LETTERS = 90;

/** The chats that are on the screen: in a sheet, beside the table or down the waiting room. */
const inSight = new Store<Element[]>([]);

/** Give the ref to an element that shows the chat. */
export function useCountsAsRead() {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const note = (seen: boolean) =>
      inSight.set([
        ...inSight.value.filter((each) => each !== element),
        ...(seen ? [element] : []),
      ]);
    const observer = new IntersectionObserver(
      (changes) => note((changes.at(-1)?.intersectionRatio ?? 0) >= 0.8),
      { threshold: 0.8 },
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      note(false);
    };
  }, []);
  return ref;
}

/** Whether somebody has spoken unseen. Between matches, where there is no ticker, it is toasted. */
export function useUnread({ visit, view, party }: RoomProps): boolean {
  const last = useStore(visit.log).findLast(({ from }) => from && from.name !== party.you);
  const latest = last?.id ?? 0;
  const seen = useStore(inSight).length > 0;
  const [read, setRead] = useState(latest);
  const unread = !seen && latest > read;
  useEffect(() => {
    if (seen) setRead(latest);
  }, [seen, latest]);
  useEffect(() => {
    if (!unread || !last?.from || view.phase === "playing") return;
    const letters = [...t("room.said", { name: last.from.name, text: last.text })];
    toast(letters.slice(0, TOAST_LETTERS).join("") + (letters.length > TOAST_LETTERS ? "…" : ""));
  }, [latest]);
  return unread;
}
