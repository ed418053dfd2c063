// What choosing, dragging and dropping a card mean, whatever device they come from.

import { STOCK, sameSpot } from "./slots.js";

const NO_MOVE = "That card has no move.";

export class Gestures {
  constructor(table) {
    this.table = table;
  }

  /** Returns whether the card is now held. */
  pickUp(spot, { dragged = false } = {}) {
    const { table } = this;
    table.play(null);
    if (!table.isReady()) return false;
    const targets = table.hand.take(spot);
    const again = dragged ? "" : " Choose it again to send it to the best place.";
    const words = targets.length ? `It can go to: ${targets.join("; ")}.${again}` : NO_MOVE;
    table.frame.say(words, false, true);
    return true;
  }

  /** Put the held cards on a pile. With none, or on their own, they go back. */
  drop(pile) {
    const { table } = this;
    const { spot, floating } = table.hand;
    if (pile === null || pile === STOCK.pile || pile === spot.pile) return table.putBack();
    table.ask({ do: "move", source: spot.pile, place: spot.place, target: pile });
    if (!floating.length) table.putBack();
  }

  /** A tap or a key on a spot, or on the bare felt of a pile. */
  choose(spot, pile, { repeated = false, tapped = false } = {}) {
    const { table } = this;
    const { hand } = table;
    const again = sameSpot(spot, hand.spot);
    const oneTap = tapped && table.frame.oneTap;
    if (repeated && !again) return; // a double click does one thing
    table.play(null);
    if (!table.isReady()) return;
    if (spot) table.cursor.moveTo(spot);
    if (hand.spot && pile !== hand.spot.pile && pile !== STOCK.pile) return this.drop(pile);
    table.putBack();
    if (sameSpot(spot, STOCK)) {
      table.ask({ do: "deal" });
    } else if (!hand.canReach(spot)) {
      if (spot?.place >= 0) this.refuse("That card is face down or buried, so it cannot move.");
    } else if (!again && !oneTap) {
      this.pickUp(spot);
    } else if (hand.targetsOf(spot).length) {
      table.ask({ do: "move", source: spot.pile, place: spot.place, target: null });
    } else if (!again) {
      this.refuse(NO_MOVE);
    }
  }

  refuse(text) {
    this.table.frame.say(text, true);
    this.table.reveal();
  }
}
