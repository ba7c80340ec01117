import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../language/messages";
import { type Camera, READABLE, useCamera } from "./camera";
import { type Field, fieldAt, fieldName, route, tone, useFields, yourLine } from "./fields";
import { useGestures } from "./gestures";
import { distance, nearest, neighbour, type Point, place } from "./layout";
import { offer, type Props } from "./state";
import { fieldId, Middle, Raised, Tokens, Track, Way } from "./Track";

const ZOOM_STEP = 1.4;
/** A tap counts for a field from this far away: in pixels, or in units if that is further. */
const REACH = 22;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_KEYS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
const ICONS = {
  in: "M12 5v14M5 12h14",
  out: "M5 12h14",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  follow: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 2v4M12 18v4M2 12h4M18 12h4M12 12v.1",
};

function Tool(props: { icon: keyof typeof ICONS; label: string; spent?: boolean; act(): void }) {
  const { icon, label, spent, act } = props;
  return (
    <button
      type="button"
      class={`button manko-tool-${icon}`}
      aria-label={label}
      title={label}
      aria-disabled={spent}
      data-any-time
      data-repeats={icon === "in" || icon === "out" || undefined}
      onClick={() => spent || act()}
    >
      <svg class="ui-icon" viewBox="0 0 24 24" width="22" height="22" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

function Tools({ camera, follow }: { camera: Camera; follow(): void }) {
  const { whole, roomy, follows, closest, zoom, showWhole } = camera;
  const strayed = whole ? !roomy : !follows;
  return (
    <div class="manko-tools">
      <Tool icon="in" label={t("mankomania.zoomIn")} spent={closest} act={() => zoom(ZOOM_STEP)} />
      <Tool
        icon="out"
        label={t("mankomania.zoomOut")}
        spent={whole}
        act={() => zoom(1 / ZOOM_STEP)}
      />
      {strayed ? (
        <Tool icon="follow" label={t("mankomania.follow")} act={follow} />
      ) : (
        <Tool icon="whole" label={t("mankomania.wholeBoard")} spent={whole} act={showWhole} />
      )}
    </div>
  );
}

function FieldText({ field }: { field: Field }) {
  return (
    <p class={`manko-${tone(field)}`}>
      <b>{fieldName(field)}</b>
      <q>{yourLine(field.number)}</q>
    </p>
  );
}

/** The board in its frame. A scene may have `covered` it. */
export function Board({ view: { state }, cue, cast, covered }: Props & { covered: boolean }) {
  const fields = useFields();
  const frame = useRef<HTMLDivElement>(null);
  const [marked, mark] = useState<{ field: number; open: boolean }>();

  const mover = state.turn || cast.you || 1;
  const position = state.players[mover - 1]?.position ?? 1;
  const ways = offer(state, "path").map((first) => route(first, state.steps_left));
  const camera = useCamera(
    frame,
    [position, ...ways.flat().map(({ number }) => number)].map(place),
  );
  const { offset, centre, scale } = camera;

  function follow() {
    mark(undefined);
    camera.follow();
  }
  // Your own move is not to be missed for having looked around.
  const yourField = state.players[(cast.you ?? 0) - 1]?.position;
  const youWalk = state.turn === cast.you && state.steps_left > 0;
  useEffect(() => {
    mark(undefined);
    if (!camera.follows) camera.follow();
  }, [yourField, youWalk]);

  const gestures = useGestures(camera, (point) => {
    const spot = camera.unproject(point);
    const field = nearest(spot, (each) => distance(each, spot) < REACH / Math.min(1, scale));
    const again = marked?.open && marked.field === field;
    mark(field && !again ? { field, open: true } : undefined);
  });

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [field, open] = [marked?.field ?? position, marked?.open ?? false];
    const [arrow, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (arrow) {
      const next = neighbour(field, arrow) ?? field;
      mark({ field: next, open });
      if (!camera.whole) camera.lookAt(place(next));
    } else if (factor) camera.zoom(factor);
    else if (event.key === "Enter" || event.key === " ") mark({ field, open: !open });
    else if (event.key === "Escape") follow();
    else return;
    event.preventDefault();
  }

  const field = fieldAt(marked?.field);
  return (
    <div class="manko-board" inert={covered}>
      <div
        class="manko-window"
        data-pans
        data-follows={camera.follows}
        data-whole={camera.whole}
        data-readable={scale >= READABLE}
        role="listbox"
        aria-label={t("mankomania.board")}
        aria-activedescendant={field && fieldId(field.number)}
        tabIndex={0}
        onKeyDown={onKeyDown}
        {...gestures}
      >
        <div class="manko-frame" ref={frame}>
          <svg role="none">
            <g style={{ transform: `translate(${offset[0]}px, ${offset[1]}px) scale(${scale})` }}>
              <Track fields={fields} />
              {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: a group takes no focus */}
              <g aria-hidden="true">
                <Middle state={state} cue={cue} />
                {ways.map((way, i) => (
                  <Way key={i} way={way} scale={scale} />
                ))}
                <Tokens state={state} scale={scale} />
                {field && <Raised field={field} scale={scale} ring="manko-marked" />}
              </g>
            </g>
          </svg>
        </div>
      </div>
      <Tools camera={camera} follow={follow} />
      <div
        class="manko-field-text"
        role="status"
        data-above={field && place(field.number)[1] > centre[1]}
      >
        {field && marked?.open && <FieldText field={field} />}
      </div>
    </div>
  );
}
