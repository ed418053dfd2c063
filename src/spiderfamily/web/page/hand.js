// The cards that the player has picked up, and where they may go.

import { pointOf } from "./picture.js";

export class Hand {
  constructor(picture, scene) {
    Object.assign(this, { picture, scene });
    this.spot = null;
    this.floating = []; // while dragged, each card with the ghost that stands for it
  }

  /** Whether a card is one to pick up, though it may have nowhere to go. */
  canReach(spot) {
    return spot?.place >= 0 && spot.place >= this.scene.piles[spot.pile].first;
  }

  targetsOf({ pile, place }) {
    const own = this.scene.moves.filter((move) => move[0] === pile && move[1] === place);
    return own.map((move) => move[2]);
  }

  get cards() {
    const { pile, place } = this.spot;
    const length = this.scene.piles[pile].size - place;
    return Array.from({ length }, (_, i) => this.picture.at({ pile, place: place + i }));
  }

  /** Pick up a card with all that lies on it, and return the names of its targets. */
  take(spot) {
    this.putBack();
    this.spot = spot;
    for (const card of this.cards) card.classList.add("sf-held");
    this.cards[0].setAttribute("aria-pressed", "true");
    const names = this.targetsOf(spot).map((pile) => {
      const top = this.picture.at({ pile, place: this.scene.piles[pile].size - 1 });
      top.classList.add("sf-target");
      return top.getAttribute("aria-label").replace(/\b(cell|home|waste) [a-z]\b/, "$1");
    });
    return [...new Set(names)];
  }

  float({ x, y }) {
    if (!this.floating.length) {
      this.floating = this.cards.map((card) => ({ card, ghost: this.picture.ghost(card) }));
    }
    for (const { card, ghost } of this.floating) {
      const from = pointOf(card);
      card.style.opacity = 0;
      ghost.setAttribute("transform", `translate(${from.x + x} ${from.y + y})`);
    }
  }

  /** The legal pile that the dragged card lies over most, if more than over its own. */
  get pileUnder() {
    const { card, ghost } = this.floating[0];
    const { width, height } = card.firstElementChild.getBBox();
    const overlap = (pile) => this.picture.overlap(pile, { ...pointOf(ghost), width, height });
    const piles = [this.spot.pile, ...this.targetsOf(this.spot)];
    const best = piles.reduce((one, other) => (overlap(other) > overlap(one) ? other : one));
    return best === this.spot.pile ? null : best;
  }

  /** Where each dragged card is now, by the slot that it came from. */
  get dropped() {
    return new Map(this.floating.map(({ card, ghost }) => [card.dataset.slot, pointOf(ghost)]));
  }

  putBack() {
    for (const { card, ghost } of this.floating) {
      ghost.remove();
      card.style.opacity = "";
    }
    for (const element of this.picture.svg.querySelectorAll(".sf-held, .sf-target")) {
      element.classList.remove("sf-held", "sf-target");
      element.removeAttribute("aria-pressed");
    }
    this.spot = null;
    this.floating = [];
  }
}
