// Four players of one Schiri game, who use nothing but the public protocol.
import { once } from "node:events";
import WebSocket from "ws";

const SEATS = 4;
const STEP = 5; // half a millimetre, so that no unit meets anything in 200 rounds

const spears = {
  name: "Spears",
  points: 35,
  models: 5,
  troop: "infantry",
  slot: "core",
  stats: { M: 4, WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 7 },
};
const tenUnits = { game: "warhammer", name: "Levy", units: Array(10).fill(spears) };

export const firstSuggestion = (offers) => [offers[0], offers[0].suggestions[0]];

/** Ten units a side. Each moves a little along a route that the server has to check. */
export function plainMove(offers, pieces) {
  if (offers[0].kind === "kernel.army") return [offers[0], { army: tenUnits }];
  const move = offers.find((offer) => offer.kind === "wh.move");
  if (!move) return firstSuggestion(offers);
  const [x, y, facing] = pieces[move.subject].pose;
  const angle = (facing * Math.PI) / 18000;
  const to = [Math.round(x + STEP * Math.sin(angle)), Math.round(y + STEP * Math.cos(angle)), facing];
  return [move, { route: [to] }];
}

async function post(port, path, body, token) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const reply = await fetch(`http://127.0.0.1:${port}${path}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return reply.json();
}

async function connect(port, game, token) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/${game}`, { perMessageDeflate: false });
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "hello", token, after: 0, brief: true }));
  return socket;
}

export class Room {
  seats = [];
  pieces = {};
  round = 0;
  ended = false;
  #actions = 0;

  /** Seats are dealt out over `ports`; `choose` picks an offer and its answer. */
  static async open(ports, options, choose, meter) {
    const room = Object.assign(new Room(), { ports, choose, meter });
    Object.assign(room, await post(ports[0], "/api/games", { players: SEATS, ...options }));
    const tokens = [];
    for (let seat = 1; seat <= SEATS; seat++) {
      const join = { invite: room.invite, name: `Seat ${seat}` };
      tokens.push((await post(ports[0], `/api/games/${room.game}/seats`, join)).token);
    }
    for (const [index, token] of tokens.entries()) {
      const seat = { socket: await connect(ports[index % ports.length], room.game, token), offers: [] };
      room.seats.push(seat);
      await new Promise((welcomed) => {
        room.heard = welcomed;
        room.missing = 1;
        seat.socket.on("message", (data) => room.#hear(seat, data));
      });
    }
    return room;
  }

  #hear(seat, data) {
    const message = JSON.parse(data);
    if (message.type === "refused") throw new Error(`refused: ${data}`);
    if (message.type !== "update") return;
    if (message.offers) seat.offers = message.offers.filter((offer) => !offer.aside);
    if (message.patch) this.meter.sizes.push(data.length);
    if (seat === this.seats[0]) {
      const change = message.view ?? message.patch ?? {};
      for (const [id, piece] of Object.entries(change.pieces ?? {}))
        this.pieces[id] = { ...this.pieces[id], ...piece };
      this.round = change.round ?? this.round;
      this.ended = message.ended;
    }
    if (--this.missing === 0) this.heard();
  }

  /** One action, done when all four seats have its update. */
  act() {
    const seat = this.seats.find(({ offers }) => offers.length);
    const [offer, answer] = this.choose(seat.offers, this.pieces);
    const sentAt = performance.now();
    seat.socket.send(JSON.stringify({ type: "act", id: `a${this.#actions++}`, offer: offer.id, answer }));
    return new Promise((done) => {
      this.missing = SEATS;
      this.heard = () => {
        this.meter.latencies.push(performance.now() - sentAt);
        this.meter.kinds[offer.kind] = (this.meter.kinds[offer.kind] ?? 0) + 1;
        done();
      };
    });
  }

  async play(until = () => false) {
    while (!this.ended && !until()) await this.act();
  }

  async addSpectators(count) {
    const { token } = await post(
      this.ports[0],
      `/api/games/${this.game}/links`,
      { kind: "spectator" },
      this.invite,
    );
    for (let added = 0; added < count; added++)
      await once(await connect(this.ports[0], this.game, token), "message");
  }

  close() {
    for (const { socket } of this.seats) socket.close();
  }
}
