// How long a node's rooms stand still after `kill -9`. Their players are on two other nodes.
import { once } from "node:events";
import { Fleet } from "./fleet.js";
import { startGameNight } from "./processes.js";
import { startRedis } from "./redis.js";
import { errorsOf, percentile, table } from "./report.js";
import { UnoRoom } from "./rooms.js";

const position = (room) => JSON.stringify(room.seats.map(({ hand, info }) => [hand, info]));

export async function run(options) {
  const redis = await startRedis();
  const flags = ["--redis", redis.url, "--set", "uno.turn_seconds=600"];
  const [owner, ...others] = await Promise.all(
    [0, 1, 2].map(() => startGameNight(options.python, ...flags)),
  );
  const fleet = new Fleet(`${options.rooms} rooms`, ...others);
  await fleet.seat(options.rooms, UnoRoom, (room, index) =>
    room.open(fleet, others[index % 2].url, { owner: owner.url }),
  );
  await fleet.stagger();

  const before = fleet.rooms.map(position);
  const killedAt = performance.now();
  process.kill(owner.pid, "SIGKILL");
  const seconds = await Promise.all(
    fleet.rooms.map(async (room) => {
      // A seat that is put back is told its hand and the round again.
      await Promise.all(room.seats.map(({ socket }) => once(socket, "RI")));
      return (performance.now() - killedAt) / 1000;
    }),
  );
  const changed = fleet.rooms.filter((room, index) => position(room) !== before[index]).length;
  if (changed) fleet.fail(`${changed} rooms came back in another position`);
  await fleet.play(options.rate, (2 * options.rooms) / options.rate);

  const sections = [
    table([fleet], {
      "First room back, s": () => Math.min(...seconds).toFixed(1),
      "Half of them, s": () => percentile(seconds, 0.5).toFixed(1),
      "The last, s": () => Math.max(...seconds).toFixed(1),
      "Rooms in another position": () => changed,
      "Moves made afterwards": () => fleet.timings.length,
      Errors: () => fleet.errors,
    }),
    "From the kill until all four seats of a room have their position from the new owner.",
  ];
  return { sections, errors: errorsOf([fleet]) };
}
