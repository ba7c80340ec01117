// The yardstick: Node's socket.io sends an ack, four private and four shared messages a move.
// It has no rules, checks nothing and stores nothing. Its argument is the cards in a hand.
import { createServer } from "node:http";
import { Server } from "socket.io";
import { SEATS } from "./cards.js";

const hand = Array(Number(process.argv[2])).fill("R-5").join("-");
const http = createServer();
const uno = new Server(http).of("/uno");
const rooms = new Map();

function announce(room) {
  for (const socket of room.sockets) socket.emit("PC", hand);
  uno.to(room.code).emit("RI", `R-5-${(room.seq % SEATS) + 1}-7-7-7-7`);
}

uno.on("connection", (socket) => {
  let room;
  function sit(code, ack) {
    room = rooms.get(code);
    socket.join(code);
    socket.emit("room:seat", { room: code, seat: room.sockets.push(socket) });
    ack({ ok: true });
    if (room.sockets.length === SEATS) announce(room);
  }
  socket.on("CG", (_seats, ack) => {
    const code = String(10_000_000 + rooms.size);
    rooms.set(code, { code, sockets: [], seq: 0 });
    sit(code, ack);
  });
  socket.on("JG", sit);
  socket.on("SC", (_card, ack) => {
    room.seq += 1;
    ack({ ok: true, seq: room.seq });
    announce(room);
  });
});

http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}`));
