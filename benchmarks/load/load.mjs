// Usage: node load.mjs '{"scene": NAME, "ports": [...], "pids": [...], ...}'
// Plays one scene against running servers on loopback, and prints what it measured as JSON.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { toyRoom } from "./peers.mjs";
import { firstSuggestion, plainMove, Room } from "./schiri.mjs";

const WARM_UP_MS = 1500;
const MEASURE_MS = 6000;
const TICK_MS = 10; // the unit of CPU time in /proc
const HUNT = { scenario: "treasure-hunt", settings: { rounds: 200 } };
const { scene, ports, pids, games = 50, ...wish } = JSON.parse(process.argv[2]);
setTimeout(() => {
  throw new Error(`${scene} timed out`);
}, 600_000);

const sum = (values) => values.reduce((a, b) => a + b, 0);
const proc = (path) => readFileSync(`/proc/${path}`, "utf8");
const family = (pid) => [pid, ...(proc(`${pid}/task/${pid}/children`).match(/\d+/g) ?? []).flatMap(family)];
const cpuMs = (pid) => sum(proc(`${pid}/stat`).split(") ")[1].split(" ").slice(11, 13).map(Number)) * TICK_MS;
const rssMb = (pid) => proc(`${pid}/status`).match(/VmRSS:\s+(\d+)/)[1] / 1024;
const ofServers = (reading) => sum(pids.flatMap(family).map(reading));
const quantile = (values, q) => Float64Array.from(values).sort()[Math.floor(q * (values.length - 1))];

const meter = { latencies: [], sizes: [], kinds: {} };

async function measure(work) {
  Object.assign(meter, { latencies: [], sizes: [], kinds: {} });
  const [began, cpu] = [performance.now(), ofServers(cpuMs)];
  await work();
  const actions = meter.latencies.length;
  return {
    rate: (1000 * actions) / (performance.now() - began),
    p50: quantile(meter.latencies, 0.5),
    p99: quantile(meter.latencies, 0.99),
    cpu: (ofServers(cpuMs) - cpu) / actions,
    bytes: quantile(meter.sizes, 0.5),
    rss: ofServers(rssMb),
    moves: (meter.kinds["wh.move"] ?? 0) / actions,
  };
}

async function each(count, make) {
  const made = [];
  for (let index = 0; index < count; index++) made.push(await make(index));
  return made;
}

async function closedLoop(rooms) {
  for (const room of rooms) room.play();
  await sleep(WARM_UP_MS);
  return measure(() => sleep(MEASURE_MS));
}

async function deployed(count, portsOf = () => ports) {
  const rooms = await each(count, (index) => Room.open(portsOf(index), HUNT, plainMove, meter));
  for (let first = 0; first < count; first += 50) {
    await Promise.all(rooms.slice(first, first + 50).map((room) => room.play(() => room.round > 0)));
  }
  return rooms;
}

async function paced(room, pauseMs, times) {
  await sleep(Math.random() * pauseMs);
  for (let done = 0; done < times; done++) await Promise.all([room.act(), sleep(pauseMs)]);
}

const scenes = {
  peer: async () => closedLoop(await each(games, (index) => toyRoom(wish.peer, ports[0], index, meter))),

  // With `homes`, each game stays on one server, as behind a proxy that routes by game.
  moves: async () =>
    closedLoop(await deployed(games, (n) => (wish.homes ? [ports[n % ports.length]] : ports))),

  async wholeGames() {
    const options = (index) => ({ scenario: wish.scenarios[index % wish.scenarios.length], mode: wish.mode });
    const play = async (count) => {
      const rooms = await each(count, (index) => Room.open(ports, options(index), firstSuggestion, meter));
      const waiting = rooms.values();
      const table = async () => {
        for (const room of waiting) await room.play();
      };
      const figures = await measure(() => Promise.all(Array.from({ length: games }, table)));
      for (const room of rooms) room.close();
      return figures;
    };
    // Like the peers, the server is measured warm. A game that ends makes room for the next.
    await play(wish.scenarios.length);
    return play(wish.total);
  },

  async crowd() {
    const rooms = await deployed(games);
    const busy = await measure(() => Promise.all(rooms.map((room) => paced(room, 5000, 6))));
    for (const room of rooms) room.close();
    await sleep(100_000);
    const metrics = await (await fetch(`http://127.0.0.1:${ports[0]}/metrics`)).text();
    return { ...busy, left: Number(metrics.match(/^schiri_games_in_memory (\S+)/m)[1]) };
  },

  async spectators() {
    const [room] = await deployed(1);
    const alone = await measure(() => paced(room, 20, 500));
    await room.addSpectators(200);
    return { ...(await measure(() => paced(room, 20, 500))), alone: alone.p99 };
  },
};

console.log(JSON.stringify(await scenes[scene]()));
process.exit(0);
