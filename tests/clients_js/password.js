// Run against the installed package, with the command that runs gamenight as its arguments.
import assert from "node:assert/strict";
import { connect } from "gamenight-client";
import { startServer } from "gamenight-client/testing";

const password = "sésame 🔑";
const server = await startServer({ command: process.argv.slice(2), password });

async function openRoom(options) {
  const client = await connect(server.url, "uno", options);
  const both = await Promise.allSettled([client.send("CG", "2"), client.createRoom()]);
  client.close();
  assert.equal(both[0].reason?.code, both[1].reason?.code);
  if (both[0].reason) throw both[0].reason;
}

try {
  await server.openRoom("uno");
  await assert.rejects(openRoom({}), { code: "forbidden" });
  await openRoom({ password });
  await openRoom({ password, auth: (send) => send({ other: 1 }) });
  process.env.GAMENIGHT_PASSWORD = password;
  await openRoom({});
  await assert.rejects(openRoom({ password: "guess" }), { code: "forbidden" });
  await assert.rejects(openRoom({ auth: { password: "guess" } }), { code: "forbidden" });
} finally {
  await server.stop();
}
