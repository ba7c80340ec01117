// The yardstick: Node's socket.io sends an ack, a hand to each seat and a message to all, a move.
// It has no rules, checks nothing and stores nothing. Its argument is the cards in a hand.
import { createServer } from "node:http";
import { Server } from "socket.io";

const cards = Number(process.argv[2]);
const hand = Array(cards).fill("R-5").join("-");
const http = createServer();
const uno = new Server(http).of("/uno");
const rooms = new Map();

function announce(room) {
  for (const socket of room.seated) socket.emit("PC", hand);
  uno.to(room.code).emit("RI", `R-5-${(room.seq % room.seats) + 1}${room.counts}`);
}

function deal(room) {
  room.heard = 0;
  uno.to(room.code).emit("GS", ++room.matches);
  announce(room);
}

uno.on("connection", (socket) => {
  let room;
  let number;
  function sit(code, ack) {
    room = rooms.get(code);
    number = ++room.people;
    socket.join(code);
    const seat = number <= room.seats ? room.seated.push(socket) : 0;
    socket.emit("room:seat", { room: code, seat });
    ack({ ok: true });
    if (seat === room.seats) announce(room);
  }
  function take(event, handle) {
    socket.on(event, (...values) => {
      room.seq += 1;
      values.pop()({ ok: true, seq: room.seq });
      handle(...values);
    });
  }
  const tell = (...event) => uno.to(room.code).emit(...event);
  const isLast = () => ++room.heard === room.people;

  socket.on("CG", (size, ack) => {
    const code = String(10_000_000 + rooms.size);
    const seats = Number(size);
    const counts = `-${cards}`.repeat(seats);
    rooms.set(code, { code, seats, counts, seated: [], people: 0, heard: 0, matches: 0, seq: 0 });
    sit(code, ack);
  });
  socket.on("JG", sit);
  take("SC", () => announce(room));
  take("room:start", () => deal(room));
  take("room:end", () => tell("GO"));
  take("room:rematch", () => (isLast() ? deal(room) : tell("voted", number)));
  take("room:next", (reveal) => {
    const { round, question, answers } = reveal;
    Object.assign(room, { reveal, heard: 0 });
    tell("question", { round, question, answers });
  });
  take("answer", () => (isLast() ? tell("reveal", room.reveal) : tell("answered", number)));
});

http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}`));
