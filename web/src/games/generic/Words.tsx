import type { Cast } from "../game";
import { Piece } from "./Piece";
import type { Work } from "./works";

/** A text whose words `fit` keeps whole. */
export function Words({ text, made }: Work) {
  return (
    <bdi class="generic-words" data-made={made}>
      {text}
    </bdi>
  );
}

export function Author({ seat, cast }: { seat: number; cast: Cast }) {
  return (
    <span class="generic-author">
      <Piece seat={seat} />
      <bdi class="clip">{cast.name(seat)}</bdi>
    </span>
  );
}

/** A, B, C: what tells coloured answers apart for those who cannot tell colours. */
export const Letter = () => <span class="generic-letter" aria-hidden="true" />;
