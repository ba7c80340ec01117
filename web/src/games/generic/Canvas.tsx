import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { useDraft } from "../../drawing/draft";
import { isBlank, toPng } from "../../drawing/drawing";
import { Paper } from "../../drawing/Paper";
import { FIRST_KIT, Palette, Tools } from "../../drawing/Tools";
import type { DraftPlace } from "../../ui/draft";

interface CanvasProps {
  place: DraftPlace;
  /** Is given the way to get the PNG, of which a blank page has none. */
  drawn: { current: (() => Uint8Array | undefined) | undefined };
  /** They stand beside the tools. */
  children: ComponentChildren;
}

export function Canvas({ place, drawn, children }: CanvasProps) {
  const draft = useDraft(place);
  const [kit, setKit] = useState(FIRST_KIT);
  const [open, setOpen] = useState(false);
  const kitProps = { kit, setKit, open, setOpen };
  const seen = useRef(draft.shapes);
  drawn.current = () => (isBlank(seen.current) ? undefined : toPng(seen.current));
  return (
    <div class="generic-canvas">
      <div class="generic-easel">
        <div class="drawing-fit">
          <div class="drawing-sheet">
            <Paper kit={kit} shapes={draft.shapes} onShape={draft.add} seen={seen} />
            {open && <div class="drawing-cover" onPointerUp={() => setOpen(false)} />}
          </div>
        </div>
        <Tools {...kitProps} draft={draft} />
        <Palette {...kitProps} />
        {children}
      </div>
    </div>
  );
}
