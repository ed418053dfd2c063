// Names of places on the table, as Python writes them in `data-slot`.
// A *spot* is { pile, place }: a card, or with place -1 the space under a pile.

export const STOCK = { pile: "stock", place: -1 };

export function slotName({ pile, place = -1 }) {
  if (pile === STOCK.pile) return "stock";
  return place < 0 ? `c${pile}` : `c${pile}p${place}`;
}

export function spotNamed(name) {
  if (name === "stock") return STOCK;
  const match = /^c(\d+)(?:p(\d+))?$/.exec(name);
  return match && { pile: Number(match[1]), place: Number(match[2] ?? -1) };
}

export const spotOf = (element) => spotNamed(element.closest("[data-slot]")?.dataset.slot);

export const sameSpot = (a, b) => Boolean(a && b) && slotName(a) === slotName(b);
