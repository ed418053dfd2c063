// What the buttons do, and the keys that stand for them.

const PLAYBACK_MS = 420;
const STEPS = ["undo", "redo", "next"]; // which people click quickly on purpose

export class Buttons {
  constructor(table, root, signal) {
    this.table = table;
    root.addEventListener("click", (event) => this.onClick(event), { signal });
    table.frame.autoHome.onchange = ({ target }) => {
      const on = target.checked;
      target.checked = table.scene.autoHome; // until Python agrees
      table.ask({ do: "auto-home", on });
    };
    root.addEventListener("keydown", (event) => this.onKey(event), { signal });
  }

  act(action) {
    const { table } = this;
    const { dialog, link } = table;
    table.play(action === "playback" && !table.playback && PLAYBACK_MS);
    if (action === "close") {
      table.closeDialog();
    } else if (action === "rules") {
      dialog.openRules(table.scene.rules);
      dialog.focus();
    } else if (action === "choose-deal") {
      dialog.openNewDeal(table.scene);
      dialog.focus();
    } else if (action === "cancel") {
      if (!link.waiting) link.ask({ do: "cancel" });
    } else if (action !== "playback" && table.isReady()) {
      const details = action === "new" ? dialog.chosenDeal : {};
      if (action !== "new") table.closeDialog(); // a mistyped number can be put right
      table.ask({ do: action, ...details });
    }
  }

  onClick(event) {
    const button = event.target.closest("[data-do]");
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    // Some buttons turn into others, which the second half of a double click must not press.
    const action = button.dataset.do;
    if (event.detail > 1 && !(STEPS.includes(action) && action === this.lastClicked)) return;
    this.lastClicked = action;
    this.act(action);
  }

  onKey(event) {
    const { table } = this;
    const modified = event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
    const enter = event.key === "Enter" && !modified;
    const shortcut = (event.ctrlKey || event.metaKey) && !event.target.dataset.enter;
    const letter = shortcut && event.key.toLowerCase();
    if (letter === "z" || letter === "y") {
      const isUndo = letter === "z" && !event.shiftKey;
      if (table.scene[isUndo ? "canUndo" : "canRedo"]) this.act(isUndo ? "undo" : "redo");
    } else if (event.key === "Escape") {
      if (table.dialog.kind) table.closeDialog();
      else if (table.scene.search) this.act("cancel");
      else table.putBack();
    } else if (enter && event.target.dataset.enter) {
      this.act(event.target.dataset.enter);
    } else if (enter && event.target.dataset.do) {
      // A notebook may have cancelled the click that the browser would make.
      if (!event.repeat || STEPS.includes(event.target.dataset.do)) event.target.click();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
