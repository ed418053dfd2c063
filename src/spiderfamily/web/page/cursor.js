// The keyboard's place on the table, which is the table's one tab stop.

import { STOCK, spotOf } from "./slots.js";

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Cursor {
  constructor(table, felt, signal) {
    Object.assign(this, { table, felt });
    this.spot = { pile: 0, place: Infinity };
    felt.addEventListener("keydown", (event) => this.onKey(event), { signal });
    felt.addEventListener("focusin", (event) => this.moveTo(spotOf(event.target)), { signal });
  }

  /** The places in a pile that the cursor may rest on. */
  range(pile) {
    if (pile === STOCK.pile) return [-1, -1];
    const { first, size } = this.table.scene.piles[pile];
    return [Math.min(first, size - 1), size - 1];
  }

  /** Rest on the nearest thing that is there, and return its element. */
  moveTo(spot) {
    const { picture } = this.table;
    let { pile, place } = spot ?? this.spot;
    if (!picture.at({ pile })) pile = 0;
    this.spot = { pile, place: clamp(place, ...this.range(pile)) };
    picture.svg.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    const element = picture.at(this.spot);
    element.setAttribute("tabindex", "0");
    return element;
  }

  /** With `follow`, the page scrolls to keep the cursor in sight. */
  focus({ follow = false } = {}) {
    const element = this.moveTo(this.spot);
    element.focus({ preventScroll: true });
    if (follow) this.table.reveal(element);
  }

  /** Left and right go through all the piles, in reading order. */
  sideways(step) {
    const { boxes } = this.table.picture;
    const box = boxes[boxes.findIndex((box) => box.pile === this.spot.pile) + step];
    return box && { pile: box.pile, place: Infinity };
  }

  /** Up and down go along a column, and then to the nearest pile of the next row. */
  vertically(step) {
    const { pile, place } = this.spot;
    const [first, last] = this.range(pile);
    if (place + step >= first && place + step <= last) return { pile, place: place + step };
    const { boxes } = this.table.picture;
    const here = boxes.find((box) => box.pile === pile);
    const [nearest] = boxes
      .filter((box) => step * (box.y - here.y) > 0)
      .sort((a, b) => step * (a.y - b.y) || Math.abs(a.x - here.x) - Math.abs(b.x - here.x));
    return nearest && { pile: nearest.pile, place: step > 0 ? 0 : Infinity };
  }

  onKey(event) {
    if (event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) return;
    const steps = {
      ArrowLeft: () => this.sideways(-1),
      ArrowRight: () => this.sideways(1),
      ArrowUp: () => this.vertically(-1),
      ArrowDown: () => this.vertically(1),
    };
    if (event.key in steps) {
      this.moveTo(steps[event.key]());
      this.focus({ follow: true });
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.table.gestures.choose(this.spot, this.spot.pile);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
