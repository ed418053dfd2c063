// The page's half of the playable table. It knows no rule: it shows the scene that
// Python sends, and sends back what the player asks for.

import { Buttons } from "./buttons.js";
import { Cursor } from "./cursor.js";
import { Dialog } from "./dialogs.js";
import { Frame } from "./frame.js";
import { Gestures } from "./gestures.js";
import { Hand } from "./hand.js";
import { Link } from "./link.js";
import { Picture } from "./picture.js";
import { Pointer } from "./pointer.js";
import { Remote } from "./remote.js";

const FINISH_MS = 160;
const PHONE_WIDTH = 480;
const SMALLEST_SCALE = 0.72; // below this, the wide picture is hard to read

const NOTICES = {
  none: "",
  slow: "Waiting for Python…",
  silent:
    "Python is not answering. Another cell may be running. " +
    "If the kernel has stopped, run this cell again.",
  gone: "The kernel behind this table has stopped. Run the cell again to play.",
};

class Table {
  constructor(model, host, signal) {
    Object.assign(this, { model, host });
    this.frame = new Frame(host);
    this.dialog = new Dialog(this.frame.find(".sf-dialog"));
    this.link = new Link(model, host, signal, () => this.showLink());
    this.pointer = new Pointer(this, this.frame.felt, signal);
    this.cursor = new Cursor(this, this.frame.felt, signal);
    this.buttons = new Buttons(this, this.frame.root, signal);
    this.gestures = new Gestures(this);
    this.asked = null; // what this view asked for, until the outcome is shown
    this.playback = null; // while a solution plays, its { pace, timer }
  }

  // Showing what Python sends

  show() {
    const before = { scene: this.scene, picture: this.picture, dropped: this.hand?.dropped };
    const scene = (this.scene = JSON.parse(this.model.get("_scene_text")));
    this.draw();
    if (scene.motion && scene.version === before.scene?.version + 1) {
      this.picture.animate(before.picture, scene.motion, before.dropped);
    }
    this.frame.say(scene.message, scene.refused);
    this.showEnding(before.scene);
    this.link.follow(scene.search);
    this.showLink();
    const asked = this.asked;
    if (!scene.search) this.asked = null;
    if (asked === "new" && this.dialog.kind === "deal") {
      if (scene.refused) this.dialog.refuseDeal(scene.message);
      else this.closeDialog();
    } else if (asked === "review" && scene.report) {
      this.dialog.openReview(scene.report);
      this.dialog.focus();
    }
    const pace = asked === "finish" ? FINISH_MS : this.playback?.pace;
    this.play(scene.onSolution && !scene.refused && pace);
    if (asked && (scene.message || scene.ending || scene.search)) {
      this.reveal(this.picture.svg.querySelector(".sf-arrow"));
    }
  }

  get isNarrow() {
    const width = this.host.clientWidth || innerWidth; // 0 until the host is on the page
    const scale = width / this.scene.pictures.wide.width;
    return scale < (width < PHONE_WIDTH ? 1 : SMALLEST_SCALE);
  }

  draw() {
    const { root, felt, focused } = this.frame;
    const [hadFocus, byKeyboard] = [felt.contains(focused), focused?.matches(":focus-visible")];
    this.drawnNarrow = this.isNarrow;
    root.classList.toggle("sf-narrow", this.drawnNarrow);
    root.style.setProperty("--sf-width", `${this.scene.pictures.wide.width}px`);
    const scrolled = felt.scrollTop;
    this.picture = new Picture(felt, this.scene.pictures[this.drawnNarrow ? "narrow" : "wide"]);
    felt.scrollTop = scrolled;
    this.hand = new Hand(this.picture, this.scene);
    this.pointer.forget();
    this.frame.markMore();
    this.cursor.moveTo(null);
    if (hadFocus) this.cursor.focus({ follow: byKeyboard && this.asked !== null });
  }

  onResize() {
    this.frame.fitOutput();
    if (this.host.clientWidth && this.isNarrow !== this.drawnNarrow) {
      this.putBack();
      this.draw();
    }
    this.frame.markMore();
  }

  /** An ending is announced once, so a notice that was closed stays closed. */
  showEnding(earlier) {
    const { ending, motion, version } = this.scene;
    const sameGame = motion || version === earlier?.version;
    if (sameGame && ending?.title === earlier?.ending?.title) return;
    if (ending) {
      this.dialog.openEnding(this.scene);
      if (this.asked) this.dialog.focus();
    } else if (this.dialog.kind === "ending") {
      this.closeDialog();
    }
  }

  showLink({ pressed = false } = {}) {
    const { health, waiting } = this.link;
    const lost = health === "silent" || health === "gone";
    const notices = { ...NOTICES, ...this.model.notices };
    const busy = lost ? notices[health] : (this.scene.search?.notice ?? notices[health]);
    this.frame.showBusy(busy || (pressed ? notices.slow : ""));
    this.frame.root.dataset.waiting = waiting || this.scene.search !== null;
    // Cards that were dropped wait there for the answer, but only for a moment.
    const dropped = this.hand.floating.length > 0 && !this.pointer.dragging;
    if (health === "gone" || (dropped && (busy || !waiting))) this.putBack();
  }

  /** Scroll to the table, which is never taller than the window, and to a thing on it. */
  reveal(element) {
    const { root, felt } = this.frame;
    root.scrollIntoView({ block: "nearest" });
    this.frame.find(".sf-message").scrollIntoView({ block: "nearest" });
    if (!element) return;
    // By hand, since Firefox brings only the top edge of an SVG group into view.
    const [inner, outer] = [element.getBoundingClientRect(), felt.getBoundingClientRect()];
    felt.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
  }

  putBack() {
    this.pointer.forget();
    this.hand.putBack();
    this.frame.say(this.scene.standing);
  }

  closeDialog() {
    const hadFocus = this.dialog.element.contains(this.frame.focused);
    const opener = { rules: "rules", review: "review", deal: "new" }[this.dialog.kind];
    this.dialog.close();
    if (hadFocus && opener) this.frame.find(`[data-key=${opener}]`).focus({ preventScroll: true });
    else if (hadFocus) this.cursor.focus();
  }

  // Asking Python

  /** Input is refused while the picture may be out of date. */
  isReady() {
    const ready = !this.link.waiting && !this.scene.search && this.link.health !== "gone";
    if (!ready) {
      this.showLink({ pressed: true });
      this.frame.stressNotice();
    }
    return ready;
  }

  ask(request) {
    if (!this.isReady()) return;
    this.asked = request.do;
    this.link.ask({ ...request, version: this.scene.version });
  }

  /** Play the solution on at a pace, in milliseconds a move. With none, stop. */
  play(pace) {
    clearTimeout(this.playback?.timer);
    const next = () => (this.link.waiting ? this.play(pace) : this.ask({ do: "next" }));
    this.playback = pace ? { pace, timer: setTimeout(next, pace) } : null;
    this.frame.showControls(this.scene, Boolean(pace));
  }
}

function render({ model, el }) {
  const listeners = new AbortController();
  const table = new Table(model, el, listeners.signal);
  const show = () => table.show();
  model.on("change:_scene_text", show);
  show();
  table.link.check(); // the game may have moved on since this scene
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => table.onResize()));
  sizes.observe(el);
  sizes.observe(table.frame.felt);

  // Python shows a still picture under the table, to be saved with the notebook.
  const still = model.get("_still_name");
  const style = el.appendChild(document.createElement("style"));
  if (still) style.textContent = `img[src*="${still}"], svg.${still} { display: none !important; }`;

  return () => {
    model.off("change:_scene_text", show);
    listeners.abort();
    sizes.disconnect();
    table.play(null);
    table.frame.root.remove();
    style.remove();
  };
}

/**
 * Show a table whose Python is somewhere else. `exchange` takes a message to
 * `TableSession.handle`, and resolves to the reply.
 */
export async function mount(element, exchange, options) {
  const model = new Remote(exchange, options);
  await model.send({ do: "poll" });
  if (!model.get("_scene_text")) throw new Error("The game could not be reached.");
  render({ model, el: element });
  return model;
}

export default { render };
