// An UNO bot that needs no package, and so shows the lines that any language can speak:
//   gamenight tournament uno smart random "cmd:node tournament_bot.mjs"
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{hand: string[], legal: {card?: string}[]}} */
  const { hand, legal } = JSON.parse(line);
  // Plays the colour that it holds most of. Cards look like "R-7".
  const held = legal.map(({ card }) => hand.filter((own) => own[0] === card?.[0]).length);
  // Stdout is for answers only; console.error is free.
  console.log(held.indexOf(Math.max(...held)));
}
