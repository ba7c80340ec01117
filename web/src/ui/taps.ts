// A tap goes to the button that was pressed, and the second half of a double tap does nothing,
// whatever has slid or opened under the finger.
// A control that is meant to be tapped again and again, such as a stepper, says `data-repeats`.

const DOUBLE_TAP_MS = 500;
/** In pixels. No control is under 40 across, so this does not reach the middle of the next. */
const SAME_SPOT = 24;

const CONTROLS = "button, a, input, select, textarea, label, summary, [data-tap], [data-repeats]";
const REPEATS = '[data-repeats], textarea, input:not([type="checkbox"]):not([type="radio"])';

type Spot = [x: number, y: number];

interface Tap {
  at: number;
  spot: Spot;
  control: Element | null;
  /** It was on a control that could be used. */
  counted: boolean;
}

let last: Tap | undefined;
let second = false;
let pressed: Element | null = null;
let from: Spot = [0, 0];

/** Whether the press that is under way is the second half of a double tap. */
export const isSecondTap = (): boolean => second;

const controlOf = ({ target }: Event) =>
  target instanceof Element ? target.closest(CONTROLS) : null;

const isNear = ({ clientX, clientY }: MouseEvent, [x, y]: Spot) =>
  Math.hypot(clientX - x, clientY - y) <= SAME_SPOT;

function press(event: PointerEvent): void {
  pressed = controlOf(event);
  from = [event.clientX, event.clientY];
  if (!last || event.timeStamp - last.at > DOUBLE_TAP_MS) second = false;
  else if (pressed && pressed === last.control) second = !pressed.matches(REPEATS);
  else second = isNear(event, last.spot);
}

function release(event: PointerEvent): void {
  const { timeStamp: at, clientX: x, clientY: y } = event;
  const control = controlOf(event);
  const counted = control?.matches(':not(:disabled):not([aria-disabled="true"])') ?? false;
  if (!second) last = { at, spot: [x, y], control, counted };
  // A third tap is no more meant than the second. But drumming on a button that is not ready yet
  // has to get through once it is.
  else if (last?.counted) last.at = at;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function click(event: MouseEvent): void {
  // The keyboard's clicks have no `detail`.
  if (event.detail === 0) return;
  const [meant, ignored] = [pressed, second];
  [pressed, second] = [null, false];
  // A notice can shift the table between press and release.
  const shifted =
    isNear(event, from) && meant instanceof HTMLButtonElement && meant !== controlOf(event);
  if (ignored || shifted) swallow(event);
  if (shifted && !ignored && meant.isConnected) meant.click();
}

addEventListener("pointerdown", press, true);
addEventListener("pointerup", release, true);
// A list opens, and a field takes the focus, before the click.
addEventListener("mousedown", (event) => second && controlOf(event) && swallow(event), true);
addEventListener("click", click, true);
