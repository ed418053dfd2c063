// The static page: starts Python in a worker, and keeps games and their links.

import { mount } from "./table.bundle.js";

const STORE = `spiderfamily ${location.pathname}`;
const GAMES_KEPT = 20;
const find = (selector) => document.querySelector(selector);

/** The saved games, the latest last. A browser may refuse to store any. */
function savedGames() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? [];
  } catch {
    return [];
  }
}

function keep(link, save) {
  const others = savedGames().filter((game) => game.link !== link);
  try {
    localStorage.setItem(STORE, JSON.stringify([...others, { link, save }].slice(-GAMES_KEPT)));
  } catch (error) {
    console.warn("The game could not be saved.", error);
  }
}

const worker = new Worker("worker.js", { type: "module" });
let awaited; // { resolve, reject }, for the one message that is under way
const ask = (message) =>
  new Promise((resolve, reject) => {
    awaited = { resolve, reject };
    worker.postMessage(message);
  });
worker.onerror = () => awaited.reject(new Error("The game's engine could not be started."));
worker.onmessage = ({ data }) => {
  if ("progress" in data) find("#loading progress").value = data.progress;
  else if (data.error) awaited.reject(new Error(data.error));
  else awaited.resolve(data.reply);
};

// A busy worker hears no message, but it can see that an address has stopped working.
const newTicket = () => URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));
let goOn = newTicket();
let lastSave;

async function exchange(message) {
  if (message.do === "cancel") goOn = newTicket();
  const reply = JSON.parse(await ask({ message: JSON.stringify(message), goOn }));
  const { game, games, deal } = reply.scene;
  const link = `#${new URLSearchParams({ game, deal })}`;
  if (reply.save !== lastSave) keep(link, (lastSave = reply.save));
  if (link !== location.hash) history.replaceState(null, "", link);
  document.title = find("h1").textContent = games.find(([name]) => name === game)[1];
  Object.assign(find("#share"), { href: link, hidden: false });
  return reply;
}

find("#share").onclick = async (event) => {
  event.preventDefault();
  const words = event.target.textContent;
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  event.target.textContent = copied ? "Copied" : "Copy the address bar";
  setTimeout(() => (event.target.textContent = words), 1500);
};
addEventListener("hashchange", () => location.reload());

try {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const saved = savedGames().findLast(({ link }) => !location.hash || link === location.hash);
  const { games } = await (await fetch("site.json")).json();
  const settings = { games, game: wanted.get("game"), deal: wanted.get("deal") };
  await ask({ start: JSON.stringify({ ...settings, save: saved?.save ?? null }) });
  await mount(find("#table"), exchange, { onCancel: () => URL.revokeObjectURL(goOn) });
  find("#loading").remove();
} catch (error) {
  find("#loading").textContent = `${error.message} Serve this folder over HTTP, and reload.`;
}
