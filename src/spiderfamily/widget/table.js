// The page's half of the playable table. It knows no rule: it shows the scene that
// Python sends, and sends back what the player asks for.

const DRAG_AFTER_PIXELS = 5;
const MOTION_MS = 220;
const PLAYBACK_MS = 420;

const FRAME = `
  <div class="sf-bar" role="toolbar" aria-label="Game">
    <button data-do="undo">Undo</button>
    <button data-do="redo">Redo</button>
    <button data-do="restart">Restart</button>
    <button data-do="hint">Hint</button>
    <button data-do="solve">Can this still be won?</button>
    <form>
      <input aria-label="Deal number" placeholder="any number" inputmode="numeric" size="21">
      <button>New deal</button>
    </form>
    <button data-do="next">Next move</button>
    <button data-do="playback">Play solution</button>
  </div>
  <div aria-live="polite"><div class="sf-status"></div><div class="sf-message"></div></div>
  <div class="sf-stage">
    <div class="sf-felt"></div>
    <div class="sf-dialog" role="alertdialog" hidden>
      <p></p>
      <button data-do="undo">Undo</button>
      <button data-do="restart">Restart</button>
      <button data-do="new">New deal</button>
      <button data-do="close">Close</button>
    </div>
  </div>`;

const slotName = ({ column, place }) => (place < 0 ? `c${column}` : `c${column}p${place}`);

function spotOf(element) {
  const match = /^c(\d+)(?:p(\d+))?$/.exec(element?.closest("[data-slot]")?.dataset.slot);
  return match && { column: Number(match[1]), place: Number(match[2] ?? -1) };
}

function pointOf(element) {
  const { e, f } = element.transform.baseVal.getItem(0).matrix;
  return { x: e, y: f };
}

const translate = ({ x, y }) => `translate(${x}px, ${y}px)`;

/** The picture of one scene, with its slots by name. */
class Picture {
  constructor(host, markup) {
    host.innerHTML = markup; // drawn in Python, which escapes all text
    this.svg = host.firstElementChild;
    this.svg.setAttribute("role", "group");
    this.svg.setAttribute("aria-label", this.svg.querySelector("title").textContent);
    this.svg.querySelector("title").remove(); // it would pop up over the cards
    const groups = [...this.svg.querySelectorAll("[data-slot]")];
    this.slots = new Map(groups.map((group) => [group.dataset.slot, group]));
    for (const [name, group] of this.slots) {
      group.setAttribute("role", name.startsWith("f") ? "img" : "button");
      if (!name.startsWith("f")) group.setAttribute("tabindex", "-1");
    }
  }

  /** A copy of a card that floats above the table. */
  ghost(element) {
    const ghost = element.cloneNode(true);
    for (const name of ["data-slot", "role", "tabindex", "style"]) ghost.removeAttribute(name);
    ghost.setAttribute("class", "sf-ghost");
    ghost.setAttribute("aria-hidden", "true");
    return this.svg.appendChild(ghost);
  }

  toTable(event) {
    const point = new DOMPoint(event.clientX, event.clientY);
    return point.matrixTransform(this.svg.getScreenCTM().inverse());
  }

  /** The column at a point, or null above the tableau or off the table. */
  columnAt({ x, y }, columns) {
    const { width, height } = this.svg.viewBox.baseVal;
    const first = this.slots.get("c0");
    if (x < 0 || x > width || y > height || y < pointOf(first).y - 25) return null;
    const middle = first.getBBox().width / 2;
    const gaps = columns.map((_, i) => Math.abs(pointOf(this.slots.get(`c${i}`)).x + middle - x));
    return gaps.indexOf(Math.min(...gaps));
  }

  animate(before, { journeys, turned }, dropped) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    let finishing = 0;
    for (const [from, to] of journeys) {
      const start = before.slots.get(from);
      const end = this.slots.get(to);
      const lands = to.startsWith("c");
      const ghost = this.ghost(lands ? end : start);
      if (lands) end.style.opacity = 0;
      const path = [dropped.get(from) ?? pointOf(start), pointOf(end)];
      const delay = to.startsWith("f") ? 20 * finishing++ : 0;
      const timing = { duration: MOTION_MS, delay, easing: "ease-out", fill: "both" };
      ghost.animate({ transform: path.map(translate) }, timing).onfinish = () => {
        ghost.remove();
        end.style.opacity = "";
      };
    }
    for (const name of turned) {
      const card = this.slots.get(name);
      const { x, y } = pointOf(card);
      const edgeOn = `${translate({ x: x + card.getBBox().width / 2, y })} scaleX(0)`;
      card.animate({ transform: [edgeOn, `${translate({ x, y })} scaleX(1)`] }, 1.5 * MOTION_MS);
    }
  }
}

class Table {
  constructor(model, root, signal) {
    this.model = model;
    this.root = root;
    this.held = null; // the spot of the card that is picked up
    this.cursor = { column: 0, place: Infinity }; // the keyboard's spot; null on the stock
    this.drag = null;
    this.dropped = new Map(); // where dragged cards were let go, to animate on from there
    this.playback = null;
    root.classList.add("sf-table");
    root.dataset.lmSuppressShortcuts = "true"; // keeps JupyterLab's keys away
    root.innerHTML = FRAME;
    this.felt = this.find(".sf-felt");
    this.dialog = this.find(".sf-dialog");

    const on = (target, type, handler, options) =>
      target.addEventListener(type, handler.bind(this), { signal, ...options });
    on(root, "click", this.onButton);
    on(this.find("form"), "submit", this.onNewDeal);
    on(this.felt, "click", this.onClick);
    on(this.felt, "keydown", this.onKey);
    on(this.felt, "pointerdown", this.onPress);
    on(this.felt, "touchmove", (event) => this.drag && event.preventDefault(), { passive: false });
    on(window, "pointermove", this.onPull);
    on(window, "pointerup", this.onRelease);
    on(window, "pointercancel", this.onRelease);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  ask(request) {
    this.setPlayback(false);
    this.model.send(request);
  }

  show() {
    const scene = (this.scene = this.model.get("_scene"));
    const focused = this.find(".sf-stage").contains(document.activeElement);
    const before = this.picture;
    this.picture = new Picture(this.felt, scene.svg);
    this.drag = null;
    this.hold(null);
    if (before && scene.motion && scene.serial === this.serial + 1) {
      this.picture.animate(before, scene.motion, this.dropped);
    }
    this.serial = this.root.dataset.serial = scene.serial;
    this.dropped = new Map();

    this.find(".sf-status").textContent = scene.statusLine;
    this.say(scene.message, scene.refused);
    const buttons = (name) => this.root.querySelectorAll(`[data-do=${name}]`);
    for (const button of buttons("undo")) button.disabled = !scene.canUndo;
    for (const button of buttons("redo")) button.disabled = !scene.canRedo;
    for (const button of [...buttons("next"), ...buttons("playback")]) {
      button.hidden = !scene.onSolution;
    }
    this.setPlayback(this.playback !== null && scene.onSolution);

    const ending = { won: "You won!", stuck: "No move is left." }[scene.status];
    this.dialog.hidden = !ending;
    this.dialog.querySelector("p").textContent = ending ?? "";
    this.dialog.setAttribute("aria-label", ending ?? "");
    this.placeCursor(focused && !ending);
    if (focused && ending) this.dialog.querySelector("button:enabled").focus({ preventScroll: true });
  }

  say(text, refused = false) {
    this.find(".sf-message").textContent = text;
    this.find(".sf-message").classList.toggle("sf-refused", refused);
  }

  setPlayback(on) {
    clearTimeout(this.playback);
    this.playback = on ? setTimeout(() => this.model.send({ do: "next" }), PLAYBACK_MS) : null;
    this.find("[data-do=playback]").textContent = on ? "Pause" : "Play solution";
  }

  /** The elements of a card and of all that lies on it. */
  cardsFrom({ column, place }) {
    const length = this.scene.piles[column].size - place;
    const names = Array.from({ length }, (_, i) => slotName({ column, place: place + i }));
    return names.map((name) => this.picture.slots.get(name));
  }

  isFaceUp(spot) {
    return spot !== null && spot.place >= this.scene.piles[spot.column].hidden;
  }

  hold(spot) {
    this.held = spot;
    for (const element of this.picture.slots.values()) {
      element.classList.remove("sf-held", "sf-target");
      element.removeAttribute("aria-pressed");
    }
    if (!spot) return;
    const cards = this.cardsFrom(spot);
    for (const card of cards) card.classList.add("sf-held");
    cards[0].setAttribute("aria-pressed", "true");
    const names = [];
    for (const [source, place, column] of this.scene.moves) {
      if (source === spot.column && place === spot.place) {
        const top = this.picture.slots.get(slotName({ column, place: this.scene.piles[column].size - 1 }));
        top.classList.add("sf-target");
        names.push(top.getAttribute("aria-label"));
      }
    }
    this.say(names.length ? `It can go to: ${names.join("; ")}.` : "That card has no move.");
  }

  moveHeldTo(target) {
    this.ask({ do: "move", source: this.held.column, place: this.held.place, target });
    this.hold(null);
  }

  /** A click or a key on a spot, or on the bare felt of a column. */
  choose(spot, column) {
    if (this.held && column !== null && column !== this.held.column) {
      this.moveHeldTo(column);
    } else {
      const again = this.held && spot && slotName(spot) === slotName(this.held);
      const faceDown = spot?.place >= 0 && !this.isFaceUp(spot);
      this.say(faceDown ? "Face-down cards cannot move." : "", faceDown);
      this.hold(this.isFaceUp(spot) && !again ? spot : null);
    }
  }

  onButton(event) {
    const action = event.target.closest("[data-do]")?.dataset.do;
    if (action === "close") {
      this.dialog.hidden = true;
      this.placeCursor(true);
    } else if (action === "playback") {
      this.setPlayback(this.playback === null);
    } else if (action) {
      if (action === "hint" || action === "solve") this.say("Thinking…");
      this.ask(action === "new" ? { do: "new", deal: "" } : { do: action });
    }
  }

  onNewDeal(event) {
    event.preventDefault();
    const input = this.find("input");
    this.ask({ do: "new", deal: input.value }); // as text: a number would lose digits
    input.value = "";
  }

  onClick(event) {
    if (this.justDragged) return;
    if (event.target.closest("[data-slot=stock]")) return this.ask({ do: "deal" });
    const spot = spotOf(event.target);
    if (spot) this.cursor = spot;
    this.choose(spot, spot?.column ?? this.picture.columnAt(this.picture.toTable(event), this.scene.piles));
  }

  onPress(event) {
    const spot = spotOf(event.target);
    if (event.button === 0 && event.isPrimary && this.isFaceUp(spot)) {
      this.drag = { spot, start: this.picture.toTable(event), cards: null };
    }
  }

  onPull(event) {
    const drag = this.drag;
    if (!drag || !event.isPrimary) return;
    const at = this.picture.toTable(event);
    const [dx, dy] = [at.x - drag.start.x, at.y - drag.start.y];
    if (!drag.cards) {
      if (Math.hypot(dx, dy) < DRAG_AFTER_PIXELS) return;
      this.hold(drag.spot);
      drag.cards = this.cardsFrom(drag.spot).map((card) => ({ card, ghost: this.picture.ghost(card) }));
    }
    for (const { card, ghost } of drag.cards) {
      const { x, y } = pointOf(card);
      card.style.opacity = 0;
      ghost.setAttribute("transform", `translate(${x + dx} ${y + dy})`);
    }
  }

  onRelease(event) {
    const drag = this.drag;
    this.drag = null;
    if (!drag?.cards) return;
    this.justDragged = true; // the browser follows a drag with a click
    setTimeout(() => (this.justDragged = false));
    const column = this.picture.columnAt(this.picture.toTable(event), this.scene.piles);
    if (event.type === "pointerup" && column !== null && column !== drag.spot.column) {
      this.dropped = new Map(drag.cards.map(({ card, ghost }) => [card.dataset.slot, pointOf(ghost)]));
      this.held = drag.spot;
      return this.moveHeldTo(column);
    }
    for (const { card, ghost } of drag.cards) {
      ghost.remove();
      card.style.opacity = "";
    }
    this.hold(null);
  }

  /** Keep the cursor on something that is there, as the table's one tab stop. */
  placeCursor(focus) {
    if (this.cursor) {
      const column = Math.max(0, Math.min(this.cursor.column, this.scene.piles.length - 1));
      const { size, hidden } = this.scene.piles[column];
      this.cursor = { column, place: Math.min(Math.max(this.cursor.place, hidden), size - 1) };
    }
    this.felt.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    const element = this.picture.slots.get(this.cursor ? slotName(this.cursor) : "stock");
    element.setAttribute("tabindex", "0");
    if (focus) element.focus({ preventScroll: true });
  }

  onKey(event) {
    const spot = spotOf(event.target); // null on the stock
    const { column, place } = spot ?? { column: 0, place: -1 };
    const first = !spot || place <= this.scene.piles[column].hidden;
    const steps = {
      ArrowLeft: { column: column - 1, place: Infinity },
      ArrowRight: { column: column + 1, place: Infinity },
      ArrowUp: first ? null : { column, place: place - 1 },
      ArrowDown: { column, place: place + 1 },
    };
    if (event.key in steps) {
      this.cursor = steps[event.key];
      this.placeCursor(true);
    } else if ((event.key === "Enter" || event.key === " ") && !event.shiftKey) {
      if (spot) this.choose(spot, column);
      else this.ask({ do: "deal" });
    } else if (event.key === "Escape") {
      this.choose(null, null);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}

function render({ model, el }) {
  const listeners = new AbortController();
  const table = new Table(model, el, listeners.signal);
  const show = () => table.show();
  model.on("change:_scene", show);
  show();
  return () => {
    model.off("change:_scene", show);
    listeners.abort();
    table.setPlayback(false);
  };
}

export default { render };
