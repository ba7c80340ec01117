// Seeded chance, so that every server and every run meets the same people.
import { createHash } from "node:crypto";

/** Returns a function like `Math.random`. */
export function seeded(seed) {
  let drawn = 0;
  return () => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

export function shuffled(items, random = Math.random) {
  return items
    .map((item) => [random(), item])
    .sort((a, b) => a[0] - b[0])
    .map(([, item]) => item);
}

/** Of 4 to 8 letters. "Player 1" to "Player 100" would compress better than people's names. */
export function names(count) {
  const random = seeded("names");
  const made = new Set();
  while (made.size < count) {
    const letters = Array.from({ length: 4 + Math.floor(5 * random()) }, (_, place) => {
      const kind = place % 2 ? "aeiou" : "bcdfghjklmnprstvz";
      return kind[Math.floor(kind.length * random())];
    });
    made.add(letters[0].toUpperCase() + letters.slice(1).join(""));
  }
  return [...made];
}
