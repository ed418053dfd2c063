// What a notebook's widget model does for the table, over any other way to reach Python.

const NOTICES = {
  slow: "One moment…",
  silent: "The game is not answering. It will go on as soon as it can be reached.",
};

export class Remote extends EventTarget {
  /** `onCancel` is called at once, even while earlier messages are still unanswered. */
  constructor(exchange, { onCancel } = {}) {
    super();
    Object.assign(this, { exchange, onCancel, notices: NOTICES });
    this.state = { _answered: "" };
    this.queue = Promise.resolve();
  }

  get = (name) => this.state[name];
  on = this.addEventListener;
  off = this.removeEventListener;

  /** Messages go one at a time, so that they arrive in order. */
  send(message) {
    if (message.do === "cancel") this.onCancel?.();
    const take = ({ scene, answered }) => {
      if (scene.serial !== this.shown?.serial || scene.version !== this.shown?.version) {
        this.set("_scene_text", JSON.stringify((this.shown = scene)));
      }
      this.set("_answered", answered);
    };
    // A message that is lost is noticed by the link, which asks again.
    this.queue = this.queue.then(() => this.exchange(message)).then(take).catch(console.warn);
    return this.queue;
  }

  set(name, value) {
    this.state[name] = value;
    this.dispatchEvent(new Event(`change:${name}`));
  }
}
