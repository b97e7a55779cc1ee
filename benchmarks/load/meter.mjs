// What the load counts, and what it reads of the servers' processes.
import { readdirSync, readFileSync } from "node:fs";

const sum = (values) => values.reduce((a, b) => a + b, 0);
/** Empty for a thread that has just ended. */
function proc(path) {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes(error.code)) return "";
    throw error;
  }
}
const threads = (pid) => readdirSync(`/proc/${pid}/task`).map((thread) => `${pid}/task/${thread}`);
const family = (pid) => [
  pid,
  ...threads(pid).flatMap((thread) => (proc(`${thread}/children`).match(/\d+/g) ?? []).flatMap(family)),
];
const cpuMs = (thread) => parseInt(proc(`${thread}/schedstat`), 10) / 1e6;
const rssMb = (pid) => proc(`${pid}/status`).match(/VmRSS:\s+(\d+)/)[1] / 1024;
const quantile = (values, q) => Float64Array.from(values).sort()[Math.floor(q * (values.length - 1))];

export class Meter {
  /** Of the processes `pids` and their children. */
  constructor(pids) {
    this.pids = pids;
    this.reset();
  }

  reset() {
    Object.assign(this, { latencies: [], sizes: [], lists: [], moves: 0, cpu: 0, wall: 0 });
  }

  #threads() {
    return this.pids.flatMap(family).flatMap(threads);
  }

  /** Adds the time that the work takes. Thread by thread, so that one that ends takes nothing off the sum. */
  async time(work) {
    const began = performance.now();
    const before = new Map(this.#threads().map((thread) => [thread, cpuMs(thread)]));
    await work();
    this.wall += performance.now() - began;
    this.cpu += sum(this.#threads().map((thread) => cpuMs(thread) - (before.get(thread) || 0) || 0));
  }

  get cpuAnAction() {
    return this.cpu / this.latencies.length;
  }

  figures() {
    const actions = this.latencies.length;
    return {
      actions,
      rate: (1000 * actions) / this.wall,
      p50: quantile(this.latencies, 0.5),
      p99: quantile(this.latencies, 0.99),
      cpu: this.cpuAnAction,
      bytes: sum(this.sizes) / this.sizes.length,
      lists: this.lists.length / actions,
      listBytes: sum(this.lists) / (this.lists.length || 1),
      rss: sum(this.pids.flatMap(family).map(rssMb)),
      moves: this.moves / actions,
    };
  }

  async measure(work) {
    this.reset();
    await this.time(work);
    return this.figures();
  }
}
