import { useEffect, useState } from "preact/hooks";

/** Less than this is a toolbar that comes and goes. */
const LEAST_KEYBOARD = 100;

function measure() {
  const seen = window.visualViewport;
  // A pinch makes the view smaller too, but then its scale makes up for it.
  const hidden = seen ? document.documentElement.clientHeight - seen.height * seen.scale : 0;
  if (!seen || hidden < LEAST_KEYBOARD) return undefined;
  const { offsetTop, offsetLeft, width, height } = seen;
  return `top: ${offsetTop}px; left: ${offsetLeft}px; width: ${width}px; height: ${height}px`;
}

/** A phone's keyboard covers the page without resizing it. This is the part left, as a style. */
export function useRoomAboveKeyboard() {
  const [room, setRoom] = useState(measure);
  useEffect(() => {
    const update = () => setRoom(measure());
    const kinds = ["resize", "scroll"];
    for (const kind of kinds) window.visualViewport?.addEventListener(kind, update);
    update();
    return () => {
      for (const kind of kinds) window.visualViewport?.removeEventListener(kind, update);
    };
  }, []);
  return room;
}
