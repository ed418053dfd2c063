// The line to Python, which may be slow, busy with another cell, or gone.
//
// Every message carries a ticket, which Python sets as `_answered` once it has dealt
// with it. Messages arrive in order, so a ticket also answers all those before it.

const SLOW_MS = 300;
const SILENT_MS = 3000;

export class Link {
  /** `onChange` is called whenever `waiting` or `health` may have changed. */
  constructor(model, host, signal, onChange) {
    Object.assign(this, { model, host, onChange });
    this.name = Math.random().toString(36).slice(2); // one table can be shown twice
    this.sent = this.answered = this.awaited = 0;
    this.searching = this.closed = false;
    this.delay = "none";
    const listen = (event, handler) => {
      model.on(event, handler);
      signal.addEventListener("abort", () => model.off(event, handler));
    };
    listen("change:_answered", () => this.onAnswer());
    listen("msg:custom", () => this.post({ do: "poll" })); // the game has moved on
    signal.addEventListener("abort", () => clearTimeout(this.timer));
    // Nobody tells a widget that its kernel has stopped, so look before the player acts.
    host.addEventListener("pointerenter", () => this.check(), { signal });
  }

  /** Whether the player's last request is still unanswered. */
  get waiting() {
    return this.answered < this.awaited;
  }

  /** "gone", or how long the delay is: "none", "slow" or "silent". */
  get health() {
    const restored = this.host.classList.contains("jupyter-widgets-disconnected");
    return this.closed || restored ? "gone" : this.delay;
  }

  /** Ask whether Python is there and the picture up to date, without making anyone wait. */
  check() {
    if (this.sent === this.answered) this.post({ do: "poll" });
  }

  /** Send a request of the player's. */
  ask(request) {
    this.awaited = this.sent + 1;
    this.post(request);
    this.watch();
    this.onChange();
  }

  post(message) {
    if (this.health === "gone") return;
    try {
      this.model.send({ ...message, ticket: `${this.name} ${++this.sent}` });
    } catch {
      this.closed = true; // Jupyter refuses once the kernel has stopped; others stay silent
      this.onChange();
    }
  }

  /** Python reports on a search only when polled. */
  follow(search) {
    const searching = search !== null;
    this.blocks = Boolean(search?.blocks); // then silence is to be expected
    if (searching === this.searching) return;
    this.searching = searching;
    this.keepPolling();
    this.watch();
  }

  /** With a second poll queued, the kernel is never idle, so an interrupt reaches us. */
  keepPolling() {
    const missing = this.searching ? 2 - (this.sent - this.answered) : 0;
    for (let i = 0; i < missing; i++) this.post({ do: "poll" });
  }

  onAnswer() {
    const [name, number] = this.model.get("_answered").split(" ");
    if (name !== this.name) return;
    this.answered = Number(number);
    this.keepPolling();
    this.watch();
    this.onChange();
  }

  /** Start timing the wait for the next answer. */
  watch() {
    clearTimeout(this.timer);
    this.delay = "none";
    if (this.closed || this.blocks || (!this.waiting && !this.searching)) return;
    const after = (milliseconds, delay) => {
      this.timer = setTimeout(() => {
        this.delay = delay;
        // In case the request was lost: the answer to this one ends the wait too.
        if (delay === "silent") this.post({ do: "poll" });
        after(Math.max(SILENT_MS, 2 * milliseconds), "silent");
        this.onChange();
      }, milliseconds);
    };
    after(SLOW_MS, "slow");
  }
}
