/** How long a game takes. benchmarks/games/mankomania_length.py writes `lengths.json`. */
import { t } from "../../language/messages";
import type { CaveatProps, Options, Preset } from "../game";
import LENGTHS from "./lengths.json";

export const MONEY = { min: 200_000, max: 1_000_000 };

export const startMoney = (options: Options) => Number(options.money ?? MONEY.max);

/** Between two simulated balances, it lies on the straight line. */
function minutes(seats: number, money: number): number | undefined {
  const known = LENGTHS.filter((each) => each.seats === seats);
  const below = known.findLast((each) => each.money <= money);
  const above = known.find((each) => each.money >= money);
  if (!below || !above) return undefined;
  const share = (money - below.money) / (above.money - below.money || 1);
  return Math.round((below.usual + (above.usual - below.usual) * share) / 60);
}

function about(seats: number, money: number): string {
  const [start, length] = [t("mankomania.each", { amount: money }), minutes(seats, money)];
  return length ? `${start} ${t("mankomania.length", { minutes: length, seats })}` : start;
}

const preset = (name: string, money: number): Preset => ({
  name,
  about: (seats) => about(seats, money),
  options: { money },
});

export const PRESETS = [
  preset(t("mankomania.presetShort"), 400_000),
  preset(t("mankomania.presetMedium"), 700_000),
  preset(t("mankomania.presetFull"), MONEY.max),
];

/** For those who are seated, or for a full table while there are too few to start. */
export function Length({ options, view }: CaveatProps) {
  if (view.phase !== "waiting") return null;
  const seated = view.seats.filter(({ name }) => name).length;
  const seats = seated > 1 ? seated : view.seats.length;
  return <p class="muted manko-length">{about(seats, startMoney(options))}</p>;
}
