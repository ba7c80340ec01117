import { SEAT_COLOURS, seatColour } from "../../ui/Avatar";

/** On a square of 24: a dot, a diamond, a triangle, a star, a square, a cross, a heart, a moon. */
const SIGNS = [
  "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8z",
  "M12 5.500l5 6.500-5 6.500-5-6.500z",
  "M12 6l5.500 9.500h-11z",
  "M12 5.500l1.800 4.200 4.500.4-3.400 3 1 4.400-3.900-2.300-3.900 2.300 1-4.400-3.400-3 4.500-.4z",
  "M8 8h8v8H8z",
  "M10.300 6.500h3.400v3.800h3.800v3.400h-3.800v3.800h-3.400v-3.800H6.500v-3.400h3.800z",
  "M12 17.500C3 11.500 8 5 12 9.300 16 5 21 11.500 12 17.500z",
  "M12 6.500a5.500 5.500 0 1 0 5.300 7A4.600 4.600 0 0 1 12 6.500z",
];

/** When the colours come round again the signs are one further on, so no two seats are alike. */
const signOf = (seat: number) =>
  SIGNS[(seat - 1 + Math.floor((seat - 1) / SEAT_COLOURS)) % SIGNS.length];

/** 24 by 24. Under a text, the sign moves to a badge on the rim. */
export function Disc({ seat, badge }: { seat: number; badge?: boolean }) {
  return (
    <g class="generic-disc" style={{ "--colour": seatColour(seat) }}>
      <circle cx="12" cy="12" r="11.200" />
      <path class="generic-shine" d="M3.600 10.500A8.500 8.500 0 0 1 9 4" />
      <g transform={badge ? "translate(14 14) scale(.45)" : undefined}>
        {badge && <circle cx="12" cy="12" r="10" />}
        <path d={signOf(seat)} />
      </g>
    </g>
  );
}

/** A player's piece: the colour of their avatar, and a sign for those who cannot tell colours. */
export function Piece(props: { seat: number; badge?: boolean }) {
  return (
    <svg class="generic-piece" viewBox="0 0 24 24" aria-hidden="true">
      <Disc {...props} />
    </svg>
  );
}
