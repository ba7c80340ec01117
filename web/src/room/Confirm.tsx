import type { ComponentChildren } from "preact";
import { t } from "../language/messages";
import type { Move } from "../net/protocol";
import { Dialog } from "../ui/Dialog";
import { Ask } from "./Ask";
import type { Visit } from "./visit";

interface ConfirmProps {
  visit: Visit;
  event: Move;
  title: string;
  yes: string;
  no?: string;
  onClose(): void;
  /** Called in place of `onClose` once the room has accepted it. */
  onDone?(): void;
  /** What it costs. */
  children: ComponentChildren;
}

/** Asks before an event that cannot be undone. */
export function Confirm(props: ConfirmProps) {
  const { visit, event, title, yes, no, onClose, onDone = onClose, children } = props;
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack">
        <p>{children}</p>
        <div class="room-actions">
          <button type="button" class="button" onClick={onClose}>
            {no ?? t("room.cancel")}
          </button>
          <Ask visit={visit} primary event={event} onDone={onDone}>
            {yes}
          </Ask>
        </div>
      </div>
    </Dialog>
  );
}
