// What surrounds the cards: the buttons, the status, messages and the busy notice.

const LEGIBLE_PIXELS = 20; // of a card, to show its rank
const OUTPUT_PADDING = 16;

const MARKUP = `
  <div class="sf-bar" role="toolbar" aria-label="Game">
    <button data-key="undo"></button>
    <button data-key="redo"></button>
    <button data-key="hint"></button>
    <button data-key="chance"></button>
    <button data-key="review"></button>
    <button data-key="solve"></button>
    <button data-key="restart"></button>
    <button data-key="new"></button>
    <button data-key="rules"></button>
    <button data-key="finish"></button>
  </div>
  <div class="sf-status" aria-live="polite"><span></span><span></span></div>
  <div class="sf-stage">
    <div class="sf-felt" tabindex="-1"></div>
    <button class="sf-more" tabindex="-1" hidden>More cards ▾</button>
    <div class="sf-notice" role="status"></div>
  </div>
  <div class="sf-foot">
    <div class="sf-message" aria-live="polite"></div>
    <div class="sf-switches">
      <label><input type="checkbox" name="one-tap"> One tap moves a card</label>
      <label><input type="checkbox" name="auto-home"> Safe cards go home</label>
    </div>
  </div>
  <div class="sf-dialog" tabindex="-1" hidden></div>`;

/** Each button's [action, label, enabled]. None comes or goes, so nothing shifts. */
function buttonsFor(scene, playing) {
  const open = !scene.won;
  const buttons = {
    undo: ["undo", "Undo", scene.canUndo],
    redo: ["redo", "Redo", scene.canRedo],
    hint: ["hint", "Hint", open],
    chance: ["chance", "Chance", open],
    review: ["review", "Review", scene.canRestart],
    solve: ["solve", "Can this still be won?", open && scene.canSolve],
    restart: ["restart", "Restart", scene.canRestart],
    new: ["choose-deal", "New deal", true],
    rules: ["rules", "Rules", true],
    finish: ["finish", "Finish", scene.canFinish],
  };
  if (scene.onSolution) {
    buttons.solve = ["next", "Next move", true];
    buttons.finish = ["playback", playing ? "Pause" : "Play solution", true];
  }
  if (scene.search) {
    for (const button of Object.values(buttons)) button[2] = button[0] === "rules";
    buttons[scene.search.kind] = ["cancel", "Cancel", true];
  }
  return buttons;
}

const setText = (element, text) => element.textContent === text || (element.textContent = text);

export class Frame {
  constructor(host) {
    this.root = host.appendChild(document.createElement("div"));
    this.root.className = "sf-table";
    this.root.dataset.lmSuppressShortcuts = "true"; // keeps JupyterLab's keys away
    this.root.innerHTML = MARKUP;
    // A frame that grows with its contents cannot say how tall the window is.
    if (window.top !== window) this.root.style.setProperty("--sf-window", `${outerHeight}px`);
    const felt = (this.felt = this.find(".sf-felt"));
    felt.onscroll = () => this.markMore();
    this.find(".sf-more").onclick = () => felt.scrollBy(0, 0.6 * felt.clientHeight);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  /** The focused element. Inside a shadow root, the document knows only the host. */
  get focused() {
    return this.root.getRootNode().activeElement;
  }

  get oneTap() {
    return this.find("[name=one-tap]").checked;
  }

  get autoHome() {
    return this.find("[name=auto-home]");
  }

  showControls(scene, playing) {
    for (const [key, [action, label, enabled]] of Object.entries(buttonsFor(scene, playing))) {
      const button = this.find(`[data-key=${key}]`);
      button.dataset.do = action;
      button.setAttribute("aria-disabled", !enabled); // `disabled` would lose the focus
      setText(button, label);
    }
    // On a phone the counts get a line of their own, so that no change makes them wrap.
    const [, game, counts] = /^(.*?)( \|[^|]*\|[^|]*)?$/s.exec(scene.statusLine);
    const score = scene.score === null ? "" : ` | score ${scene.score}`;
    setText(this.find(".sf-status :first-child"), game + (counts ? " | " : ""));
    setText(this.find(".sf-status :last-child"), (counts?.slice(" | ".length) ?? "") + score);
    this.autoHome.checked = Boolean(scene.autoHome);
    this.autoHome.parentNode.hidden = scene.autoHome === null;
  }

  /** Some notebooks limit the height of an output, and would scroll the buttons away. */
  fitOutput() {
    let room = Infinity;
    for (let at = this.root.parentNode; at; at = at.parentNode ?? at.host) {
      const limit = at instanceof Element ? getComputedStyle(at).maxHeight : "";
      if (limit.endsWith("px")) room = Math.min(room, parseFloat(limit) - OUTPUT_PADDING);
    }
    this.root.style.setProperty("--sf-output", room < Infinity ? `${room}px` : null);
  }

  /** A phone shows no scroll bar, so say when there are cards below. */
  markMore() {
    const edge = this.felt.getBoundingClientRect().bottom - LEGIBLE_PIXELS;
    const below = (card) => card.getBoundingClientRect().top > edge;
    this.find(".sf-more").hidden = ![...this.felt.querySelectorAll("[data-slot]")].some(below);
  }

  /** While a card is held, the words must not push the cards about or cover them. */
  say(text, refused = false, holding = false) {
    this.root.classList.toggle("sf-holding", holding);
    setText(this.find(".sf-message"), text);
    this.find(".sf-message").classList.toggle("sf-refused", refused);
  }

  /** Say why the cards do not answer, or with no text that they do again. */
  showBusy(text) {
    setText(this.find(".sf-notice"), text);
    this.felt.setAttribute("aria-busy", Boolean(text));
  }

  /** Show that the table heard the player, and that the notice is why nothing happens. */
  stressNotice() {
    this.find(".sf-notice").animate({ outlineWidth: ["6px", "0px"] }, 400);
  }
}
