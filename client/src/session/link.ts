import { signal } from "@preact/signals";
import { strings } from "../i18n/strings";
import type { Incoming } from "../protocol";
import { toast } from "../ui/toast";

export type LinkState = "connecting" | "live" | "lost" | "refused";

const SEAT_FREED = "seat-freed";

const PING_AFTER_MS = 4000;
const GIVE_UP_AFTER_MS = 10_000;
const LONGEST_PAUSE_MS = 3000;
const BAD_TOKEN = 4401;
const TOO_LARGE = 1009;
const SET_BACK = 4409;

const t = strings({
  setBack: [
    "The server's database went back to an earlier state. The latest moves must be made again.",
    "Die Datenbank des Servers ist auf einen früheren Stand zurückgefallen. Die letzten Züge müsst ihr wiederholen.",
  ],
});

/** A socket that comes back by itself, and that notices when it has gone silent without closing. */
export class Link {
  readonly state = signal<LinkState>("connecting");
  /** Whether it was refused because its seat was given up. */
  wasFreed = false;
  #socket?: WebSocket;
  #heard = 0;
  #failures = 0;
  #retry = 0;
  readonly #watch = setInterval(() => this.#checkPulse(), 1000);
  readonly #listening = new AbortController();

  constructor(
    private readonly path: string,
    private readonly greet: () => void,
    private readonly receive: (frame: string) => void,
    private readonly tooLarge: () => void,
  ) {
    const wake = () => (this.state.peek() === "lost" ? this.open() : this.send({ type: "ping" }));
    addEventListener("online", wake, { signal: this.#listening.signal });
    document.addEventListener("visibilitychange", wake, { signal: this.#listening.signal });
    this.open();
  }

  /** Tells whether the message left. */
  send(message: Incoming): boolean {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** The server has answered the greeting. */
  established(): void {
    this.#failures = 0;
    this.state.value = "live";
  }

  open(): void {
    this.#hangUp();
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    this.#socket = socket;
    this.#heard = Date.now();
    socket.onopen = () => this.greet();
    socket.onmessage = ({ data }) => {
      this.#heard = Date.now();
      this.receive(data);
    };
    socket.onclose = ({ code, reason }) => {
      if (code === TOO_LARGE) this.tooLarge();
      if (code === SET_BACK) toast(t("setBack"), true);
      if (code !== BAD_TOKEN) return this.#lose();
      this.close();
      this.wasFreed = reason === SEAT_FREED;
      this.state.value = "refused";
    };
  }

  close(): void {
    this.#hangUp();
    clearInterval(this.#watch);
    this.#listening.abort();
  }

  #hangUp(): void {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  #lose(): void {
    this.#hangUp();
    this.state.value = "lost";
    const pause = Math.min(LONGEST_PAUSE_MS, 200 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.open(), pause * (0.5 + Math.random() / 2));
  }

  #checkPulse(): void {
    if (!this.#socket) return;
    const silence = Date.now() - this.#heard;
    // A long game may take a while to arrive over a poor network, and a hidden tab's timers run late.
    const arriving = this.state.peek() !== "live" && this.#socket.readyState === WebSocket.OPEN;
    if (silence > GIVE_UP_AFTER_MS * (document.hidden ? 9 : arriving ? 3 : 1)) this.#lose();
    else if (silence > PING_AFTER_MS) this.send({ type: "ping" });
  }
}
