// Prints what socket.io-client 2.x is told when it connects: node version_2.js URL TRANSPORT
import io from "socket.io-client-2";

const [url, transport] = process.argv.slice(2);
const transports = transport === "upgrade" ? ["polling", "websocket"] : [transport];
const socket = io(`${url}/uno`, { transports, reconnection: false });
for (const event of ["connect", "connect_error", "error", "disconnect"]) {
  socket.on(event, (error) => {
    const status = error?.description?.message ?? error?.description;
    console.log(JSON.stringify({ event, message: error?.message, status }));
    process.exit(0);
  });
}
