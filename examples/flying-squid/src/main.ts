// Starts the server. PORT=0 takes any free port.
import { HOST, startServer } from './server.js';
import { VERSION } from './terrain.js';

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

const port = Number(process.env.PORT ?? 25_565);
if (!Number.isInteger(port) || port < 0 || port > 65_535) fail('PORT must be a whole number from 0 to 65535.');

const server = await startServer(port).catch(({ code, message }: NodeJS.ErrnoException) =>
  fail(code === 'EADDRINUSE' ? `Port ${port} is taken. Stop what uses it, or set PORT to another.` : message),
);
console.log(`Join ${HOST}:${server.listeningPort} with Minecraft ${VERSION}.`);
