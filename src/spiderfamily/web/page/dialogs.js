// The box over the cards: the end of a game, the rules, a review, or the choice of a deal.

const CLOSE = '<button data-do="close">Close</button>';

const ENDING = `
  <h2></h2>
  <div class="sf-text"></div>
  <div class="sf-choices">
    <button data-do="undo">Undo</button>
    <button data-do="restart">Restart</button>
    <button data-do="review">Review</button>
    <button data-do="choose-deal">New deal</button>
    ${CLOSE}
  </div>`;

const READING = `
  <h2></h2>
  <div class="sf-text" tabindex="0"></div>
  <div class="sf-choices">${CLOSE}</div>`;

const NEW_DEAL = `
  <h2></h2>
  <div class="sf-fields">
    <label>Game <select name="game"></select></label>
    <label>Deal number <input name="deal" data-enter="new" placeholder="leave empty for any"></label>
    <label>Difficulty <select name="difficulty"><option value="">any</option></select></label>
  </div>
  <div class="sf-text sf-refused" role="alert"></div>
  <div class="sf-choices"><button data-do="new">Deal</button>${CLOSE}</div>`;

const FIELDS = ["game", "deal", "difficulty"];

export class Dialog {
  constructor(element) {
    this.element = element;
    this.kind = null;
  }

  open(kind, markup, title) {
    const box = this.element;
    this.kind = kind;
    box.innerHTML = markup;
    box.hidden = false;
    box.setAttribute("role", kind === "ending" ? "alertdialog" : "dialog");
    box.setAttribute("aria-label", title);
    box.querySelector("h2").textContent = title;
  }

  write(tag, text) {
    const body = this.element.querySelector(".sf-text");
    body.appendChild(document.createElement(tag)).textContent = text;
  }

  openEnding({ ending, canUndo, canRestart }) {
    this.open("ending", ENDING, ending.title);
    if (ending.text) this.write("p", ending.text);
    this.element.querySelector("[data-do=undo]").hidden = !canUndo;
    this.element.querySelector("[data-do=restart]").hidden = !canRestart;
    this.element.querySelector("[data-do=review]").hidden = !canRestart;
  }

  openRules(sections) {
    this.open("rules", READING, "Rules");
    for (const [heading, text] of sections) {
      this.write("h3", heading);
      this.write("p", text);
    }
  }

  /** The pictures are drawn in Python, which escapes all text. */
  openReview({ summary, chart, mistakes }) {
    this.open("review", READING, "Review");
    const body = this.element.querySelector(".sf-text");
    this.write("p", summary);
    body.insertAdjacentHTML("beforeend", chart);
    for (const { text, pictures } of mistakes) {
      const [played, better] = pictures;
      this.write("p", text);
      body.insertAdjacentHTML(
        "beforeend",
        `<div class="sf-pair"><div>Played${played}</div><div>Better${better}</div></div>`,
      );
    }
  }

  field(name) {
    return this.element.querySelector(`[name=${name}]`);
  }

  openNewDeal({ game, games, difficulties }) {
    this.open("deal", NEW_DEAL, "New deal");
    const [choice, deal, difficulty] = FIELDS.map((name) => this.field(name));
    choice.append(...games.map(([name, title]) => new Option(title, name, false, name === game)));
    choice.parentNode.hidden = games.length < 2;
    difficulty.append(...difficulties.map((name) => new Option(name, name)));
    deal.oninput = () => (difficulty.disabled = deal.value.trim() !== "");
  }

  refuseDeal(text) {
    this.element.querySelector(".sf-text").textContent = text;
    this.field("deal").focus({ preventScroll: true });
  }

  /** The number goes as text, since JavaScript would round a long one. */
  get chosenDeal() {
    return Object.fromEntries(FIELDS.map((name) => [name, this.field(name).value]));
  }

  /** The end notice takes the focus itself, so that a stray Enter presses nothing. */
  focus() {
    const field = this.element.querySelector("input, [tabindex]");
    (field ?? this.element).focus({ preventScroll: true });
  }

  close() {
    this.kind = null;
    this.element.hidden = true;
    this.element.replaceChildren();
  }
}
