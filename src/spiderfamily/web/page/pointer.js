// The mouse, a finger or a pen: telling taps from drags.

import { spotOf } from "./slots.js";

// All in pixels of the screen, whatever the picture's scale.
const MOUSE_SLIP = 6;
const FINGER_SLIP = 12;
const SCROLL_EDGE = 28;
const SCROLL_STEP = 8;

const DOUBLE_TAP_MS = 350;
const CLICK_FOLLOWS_MS = 500;

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Pointer {
  constructor(table, felt, signal) {
    Object.assign(this, { table, felt });
    this.press = null;
    this.lastRelease = { timeStamp: -Infinity };
    const on = (target, type, handler) =>
      target.addEventListener(type, handler.bind(this), { signal, passive: false });
    on(felt, "pointerdown", this.onPress);
    on(felt, "mousedown", ({ detail }) => this.press && (this.press.repeated &&= detail > 1));
    on(felt, "touchmove", (event) => this.press?.draggable && event.preventDefault());
    on(felt, "click", this.onClick);
    on(window, "pointermove", this.onMove);
    on(window, "pointerup", this.onRelease);
    on(window, "pointercancel", () => (this.dragging ? table.putBack() : this.forget()));
  }

  get dragging() {
    return Boolean(this.press?.at);
  }

  forget() {
    this.press = null;
  }

  onPress(event) {
    const { hand, picture } = this.table;
    if (event.button !== 0 || !event.isPrimary || !picture.svg.contains(event.target)) return;
    const spot = spotOf(event.target);
    const mouse = event.pointerType === "mouse";
    const soon = event.timeStamp - this.lastRelease.timeStamp < DOUBLE_TAP_MS;
    const near = distance(event, this.lastRelease) < 2 * FINGER_SLIP;
    const pile = spot?.pile ?? picture.pileAt(event);
    this.press = {
      event,
      spot,
      start: picture.toTable(event),
      slip: mouse ? MOUSE_SLIP : FINGER_SLIP,
      // A finger on a card that cannot move scrolls the page.
      draggable: hand.canReach(spot) && (mouse || hand.targetsOf(spot).length > 0),
      pile,
      repeated: pile === this.lastPile && (mouse || (soon && near)),
      at: null, // the latest event, once this is a drag
    };
  }

  onMove(event) {
    const press = this.press;
    if (!press?.draggable || !event.isPrimary) return;
    if (!press.at) {
      if (distance(event, press.event) < press.slip) return;
      if (!this.table.gestures.pickUp(press.spot, { dragged: true })) return this.forget();
      requestAnimationFrame(() => this.scrollAtEdges(press));
    }
    press.at = event;
    this.pull();
  }

  pull() {
    const { at, start } = this.press;
    const { x, y } = this.table.picture.toTable(at);
    this.table.hand.float({ x: x - start.x, y: y - start.y });
  }

  /** While a card is dragged towards the top or bottom, bring more of the table in. */
  scrollAtEdges(press) {
    if (this.press !== press) return;
    const { top, bottom } = this.felt.getBoundingClientRect();
    const [y, from] = [press.at.clientY, press.event.clientY];
    const down = y > Math.max(bottom - SCROLL_EDGE, from + press.slip);
    const up = y < Math.min(top + SCROLL_EDGE, from - press.slip);
    if (down || up) {
      this.felt.scrollTop += down ? SCROLL_STEP : -SCROLL_STEP;
      this.pull();
    }
    requestAnimationFrame(() => this.scrollAtEdges(press));
  }

  onRelease(event) {
    if (!event.isPrimary) return;
    const { press, table } = this;
    this.forget();
    this.lastRelease = event;
    this.lastPile = press?.pile;
    if (press?.at) {
      const { top, bottom } = this.felt.getBoundingClientRect();
      const inSight = event.clientY >= top && event.clientY <= bottom;
      table.gestures.drop(inSight ? (table.hand.pileUnder ?? table.picture.pileAt(event)) : null);
    } else if (press && distance(event, press.event) < 2 * press.slip) {
      table.gestures.choose(press.spot, press.pile, { repeated: press.repeated, tapped: true });
    }
  }

  /** A screen reader clicks without pressing. */
  onClick(event) {
    const spot = spotOf(event.target);
    const pressed = event.timeStamp - this.lastRelease.timeStamp < CLICK_FOLLOWS_MS;
    if (spot && !pressed) this.table.gestures.choose(spot, spot.pile);
  }
}
