// Figures as Markdown.
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, loadavg, release, totalmem, type } from "node:os";

const loadAtStart = loadavg()[0];

export function percentile(values, share) {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN;
}

export function median(values) {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The median, with the range if there is more than one value. */
export function spread(values, digits) {
  const [middle, low, high] = [median(values), Math.min(...values), Math.max(...values)].map(
    (value) => value.toFixed(digits),
  );
  return values.length > 1 ? `${middle} (${low}–${high})` : middle;
}

/** Sums a figure of each of a fleet's processes, except its Redis, which is the last. */
export const ofServers = (fleet, figures) => sum(fleet.redis ? figures.slice(0, -1) : figures);

// Each gives one figure a window.
const pacedCpu = (fleet) => fleet.windows.map(({ cpus }) => ofServers(fleet, cpus));
const saturatedCpu = (fleet) => fleet.saturatedWindows.map(({ cpus }) => ofServers(fleet, cpus));
const p50 = (fleet) => fleet.windows.map(({ latencies }) => percentile(latencies, 0.5));

/** The median of the ratios of a figure, window by window. */
export function ratio(fleet, yardstick, figure = pacedCpu) {
  if (fleet === yardstick) return "1";
  const theirs = figure(yardstick);
  return spread(
    figure(fleet).map((value, pair) => value / theirs[pair]),
    2,
  );
}

/** Latency and CPU per move, each with its ratio to the yardstick's, if there is one. */
export function speedRows(yardstick) {
  const rows = {};
  for (const [name, unit, figure, digits] of [
    ["Paced: latency p50", "ms", p50, 2],
    ["Paced: CPU per move", "µs", pacedCpu, 0],
    ["Saturated: CPU per move", "µs", saturatedCpu, 0],
  ]) {
    rows[`${name}, ${unit}`] = (fleet) => spread(figure(fleet), digits);
    if (yardstick)
      rows[`${name}, × ${yardstick.name}`] = (fleet) => ratio(fleet, yardstick, figure);
  }
  rows["Saturated: moves a second"] = (fleet) =>
    spread(
      fleet.saturatedWindows.map(({ rate }) => rate),
      0,
    );
  return rows;
}

/** A column for each fleet and a row for each figure; `rows` maps a label to its reader. */
export function table(fleets, rows) {
  return [
    ["", ...fleets.map((fleet) => fleet.name)],
    ["---", ...fleets.map(() => "---:")],
    ...Object.entries(rows).map(([label, read]) => [label, ...fleets.map(read)]),
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

export const all = (fleet, key) => fleet.windows.flatMap((window) => window[key]);

export const percentiles =
  (key, ...shares) =>
  (fleet) =>
    shares.map((share) => percentile(all(fleet, key), share).toFixed(1)).join(" / ");

export const CPU_ROW = { "CPU per move, µs": (fleet) => spread(all(fleet, "cpus"), 0) };

export const MEMORY_ROWS = {
  "KB per connection, seated": (fleet) => fleet.seatedKilobytes.toFixed(1),
  "KB per connection, after play": (fleet) => fleet.kilobytesPerConnection().toFixed(1),
};

export const PLAY_ROWS = {
  "Latency p50 / p99, ms": percentiles("latencies", 0.5, 0.99),
  "Driver's loop lag p99 / max, ms": percentiles("lags", 0.99, 1),
  "Moves a second": (fleet) => spread(all(fleet, "rate"), 0),
  "Matches ended per 1,000 moves": (fleet) =>
    ((1000 * sum(all(fleet, "matches"))) / sum(all(fleet, "moves"))).toFixed(1),
  Errors: (fleet) => fleet.errors,
};

export const errorsOf = (fleets) => sum(fleets.map((fleet) => fleet.errors));

export function method({ rate, pairs, seconds }) {
  return `Paced at ${rate} moves a second; ${pairs} × ${seconds} s for each column, in turns; median (range). Latency runs from sending a move until every seat has its result.`;
}

export function saturatedMethod({ pairs, seconds }) {
  return `Saturated, every room moves again as soon as all its seats have the last result; ${pairs} × ${seconds / 2} s. The one driver may limit that rate before a server does.`;
}

export function hardware(python) {
  const version = execFileSync(python, ["--version"], { encoding: "utf8" }).trim();
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${cpus()[0].model}, ${availableParallelism()} cores shared by driver and servers, ${memory}, ${type()} ${release()}, ${version}, Node ${process.versions.node}. Load average at the start: ${loadAtStart.toFixed(1)}.`;
}
