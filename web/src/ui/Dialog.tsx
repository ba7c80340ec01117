import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language/messages";
import { IconButton } from "./Icon";
import { Toasts } from "./Toasts";

interface DialogProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
  wide?: boolean;
  /** Of one height whatever it shows, so that its tabs stay where they are. */
  tall?: boolean;
  /** It stays in front of a dialog that opens later, such as the result. */
  onTop?: boolean;
}

/** A question that must not be out of reach behind a dialog, so each shows it too. */
export const Pressing = createContext<ComponentChildren>(null);

/** Modal for as long as it is mounted. */
export function Dialog({ title, onClose, children, wide, tall, onTop }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing, not just removing it, gives the focus back.
    return () => dialog?.close();
  }, []);
  useEffect(() => {
    const front = document.activeElement?.closest("dialog");
    if (!onTop || !front || front === element.current) return;
    element.current?.close();
    element.current?.showModal();
  });
  return (
    <dialog
      ref={element}
      class={`ui-dialog panel ${wide ? "wide" : ""} ${tall ? "tall" : ""}`}
      aria-label={title}
      onCancel={(event) => {
        event.preventDefault();
        onClose();
      }}
    >
      <header class="row">
        <h2>{title}</h2>
        <IconButton icon="close" label={t("close")} onClick={onClose} />
      </header>
      {useContext(Pressing)}
      {children}
      <Toasts />
    </dialog>
  );
}
