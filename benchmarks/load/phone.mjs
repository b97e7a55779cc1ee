// One socket that says what the client says (client/src/session), when the client would say it.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";

const PING_AFTER_MS = 4000;

export class Phone {
  offers = [];
  #seat = null;
  #seq = 0;
  #state = {};
  #part = "";
  #isWhole = true;
  #listedAt = 0;
  #listedInPause = false;
  #whilePlaying;
  #waitedAfter;
  #outdatedAt = 0;
  #unanswered = 0;
  #onAnswered;

  /** A `bare` socket is like the peers': no compression, no other seats' offers, no asking. `pings` keeps time. */
  static async open(port, game, token, meter, { bare, pings }, onUpdate) {
    const perMessageDeflate = !bare && { threshold: 0 };
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/${game}`, { perMessageDeflate });
    const phone = Object.assign(new Phone(), { socket, meter, bare, onUpdate });
    await once(socket, "open");
    socket.on("message", (data) => phone.#hear(data));
    phone.#send({
      type: "hello",
      token,
      after: 0,
      lang: "de",
      others: !bare,
      brief: true,
      outlook_patches: true,
    });
    await once(socket, "message");
    if (pings) phone.pulse = setInterval(() => phone.#checkPulse(), 1000);
    return phone;
  }

  act(offer, answer) {
    const id = randomUUID().replaceAll("-", "");
    const ask = this.#question(this.#isEndKnown());
    this.#send({ type: "act", id, offer: offer.id, answer, ask });
  }

  answered() {
    return this.#unanswered && new Promise((resolve) => (this.#onAnswered = resolve));
  }

  close() {
    clearInterval(this.pulse);
    this.socket.close();
  }

  #send(message) {
    this.socket.send(JSON.stringify(message));
  }

  #question(if_awaited) {
    if (this.bare || this.#isWhole) return;
    this.#unanswered++;
    return { type: "menu", id: `?${this.#seq}`, if_awaited };
  }

  #isEndKnown() {
    const after = this.#waitedAfter;
    return after != null && after === this.#whilePlaying && this.#listedAt === this.#seq;
  }

  #noteList(offers) {
    const isRest = ({ kind, id }) => !kind.startsWith("kernel.") && !this.offers.some((one) => one.id === id);
    if (this.#part)
      this.#whilePlaying = `${offers.filter(isRest).map(({ kind, subject }) => `${kind} ${subject}`)}`;
    else this.#waitedAfter = this.#whilePlaying;
  }

  #checkPulse() {
    if (performance.now() - this.heardAt > PING_AFTER_MS) this.#send({ type: "ping" });
  }

  #hear(data) {
    const message = JSON.parse(data);
    this.heardAt = performance.now();
    if (message.type === "refused") throw new Error(`refused: ${data}`);
    if (message.type === "listed") {
      if (!message.kernel_only) this.meter.lists.push(data.length);
      if (!message.kernel_only && !this.#state.paused) this.#noteList(message.offers);
      this.#listedAt = message.seq;
      this.#listedInPause = this.#state.paused;
      if (--this.#unanswered === 0) this.#onAnswered?.();
    }
    if (message.type !== "update") return;
    const change = message.view ?? message.patch ?? {};
    if (message.view) this.#seat = message.seat ?? null;
    else this.meter.sizes.push(data.length);
    if (message.offers) this.offers = message.offers.filter((offer) => !offer.aside);
    const wasEndKnown = this.#isEndKnown();
    this.#seq = message.seq;
    const { awaited, paused, turn, phase } = Object.assign(this.#state, change, message);
    const [isAwaited, before] = [awaited.some(({ seat }) => seat === this.#seat), this.#part];
    if (!paused) this.#part = isAwaited ? `${turn} ${phase}` : "";
    this.#isWhole = message.ended || phase === "lobby";
    const isOwn = message.events.some(({ seat }) => seat === this.#seat);
    if (change.round === 1) this.#waitedAfter = undefined;
    const needsOtherList = this.#part !== before && (this.#part || !wasEndKnown);
    if (needsOtherList || change.players || change.round === 1 || isOwn) this.#outdatedAt = message.seq;
    const isBehind = this.#listedAt < (paused && isAwaited ? message.seq : this.#outdatedAt);
    const question = !this.#unanswered && (isBehind || (this.#listedInPause && !paused)) && this.#question();
    if (question) this.#send(question);
    this.onUpdate(message);
  }
}
