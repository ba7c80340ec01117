// Cards are "colour-value", as on Game Night's wire.
export const SEATS = 4;

export function plays(card, top) {
  return card[0] === "W" || card[0] === top[0] || card[2] === top[2];
}

/** The first card that plays, a wild in the colour of another card in the hand. */
export function choose(hand, top) {
  const card = hand.find((held) => plays(held, top));
  if (card[0] !== "W") return card;
  const colour = hand.find((held) => held[0] !== "W")?.[0] ?? "R";
  return `${colour}-${card[2]}`;
}
