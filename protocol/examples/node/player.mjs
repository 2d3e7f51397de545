// A Tock player for Node. It knows no rules: it plays at random.
// With no --host it finds a server on the LAN by DNS-SD.
// It joins a table that has a free seat or, if there is none, plays against bots.

import { on, once } from "node:events";
import { connect, isIPv4 } from "node:net";
import { parseArgs } from "node:util";
import { decode, encode } from "@msgpack/msgpack";
import { Bonjour } from "bonjour-service";

// `npm run check` holds this file against types that it generates from the schema.
/** @import { Socket } from "node:net" */
/** @import { ReplyTo, Request, ServerMessage, Update } from "./tock.js" */
/** @typedef {{ socket: Socket, server?: string }} Link */

const { values: flags } = parseArgs({
  options: {
    host: { type: "string" },
    port: { type: "string", default: "18018" },
    rules: { type: "string", default: "{}" },
  },
});

/** @param {string} host @param {number} port */
async function open(host, port) {
  const socket = connect({ host, port, noDelay: true });
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(3000) });
  } catch (error) {
    socket.destroy();
    throw error;
  }
  return socket;
}

// An announcement can outlive its server, or list addresses out of reach: try until one answers.
/** @returns {Promise<Link>} */
async function discover() {
  const bonjour = new Bonjour();
  const browser = bonjour.find({ type: "tock", protocol: "tcp" });
  const askingAgain = setInterval(() => browser.update(), 1000);
  try {
    for await (const [service] of on(browser, "up", { signal: AbortSignal.timeout(15000) })) {
      for (const address of service.addresses.filter(isIPv4)) {
        const socket = await open(address, service.port).catch(() => null);
        if (socket) return { socket, server: service.txt.id };
      }
    }
    throw new Error("The search has ended.");
  } catch (cause) {
    throw new Error("No Tock server was found on the LAN. Name one with --host.", { cause });
  } finally {
    clearInterval(askingAgain);
    bonjour.destroy();
  }
}

/** @param {Socket} socket @returns {AsyncGenerator<ServerMessage, never>} */
async function* messagesOf(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    while (bytes.length >= 4 && bytes.length >= 4 + bytes.readUInt32BE()) {
      const end = 4 + bytes.readUInt32BE();
      yield /** @type {ServerMessage} */ (decode(bytes.subarray(4, end)));
      bytes = bytes.subarray(end);
    }
  }
  throw new Error("The server has gone.");
}

/** @param {Link} link */
async function play({ socket, server }) {
  const messages = messagesOf(socket);
  /** @type {Update[]} */
  const unreadUpdates = [];

  async function receive() {
    const { value: message } = await messages.next();
    if (message.type === "update") unreadUpdates.push(message);
    if (message.type === "error" && message.code !== "stale_prompt") {
      throw new Error(message.message);
    }
    return message;
  }

  /**
   * One request at a time, so one id will do. Updates may come before the reply.
   * @template {keyof ReplyTo} T
   * @param {T} type
   * @param {Omit<Extract<Request, { type: T }>, "type" | "id">} fields
   */
  async function ask(type, fields) {
    const body = encode({ type, id: 1, ...fields });
    const length = Buffer.alloc(4);
    length.writeUInt32BE(body.length);
    socket.write(Buffer.concat([length, body]));
    for (;;) {
      const message = await receive();
      if (message.type === "ok" || message.type === "error") {
        return /** @type {ReplyTo[T]} */ (message);
      }
    }
  }

  // It only picks from the listed moves, so no board is too wide for it.
  const understands = ["wider-rules"];
  await ask("hello", { protocol: 1, name: "Node example", server, understands, program: true });
  const withRoom = (await ask("tables", {})).tables.find(
    ({ state, locked, seats }) => state === "lobby" && !locked && seats.some(({ name }) => !name),
  );
  const { table } = withRoom ?? (await ask("create", { rules: JSON.parse(flags.rules) }));
  await ask("join", { table });
  if (!withRoom) await ask("start", { table, level: "greedy" });

  let answered;
  for (;;) {
    let update;
    while (!(update = unreadUpdates.shift())) await receive();
    const { view, prompt } = update;
    if (view.winners) return view.winners;
    if (prompt && prompt.id !== answered) {
      answered = prompt.id;
      const { move } = prompt.moves[Math.floor(Math.random() * prompt.moves.length)];
      await ask("act", { prompt: prompt.id, move });
    }
  }
}

let link;
try {
  link = flags.host ? { socket: await open(flags.host, Number(flags.port)) } : await discover();
  console.log("Winners:", (await play(link)).join(" ") || "nobody");
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  link?.socket.destroy();
}
