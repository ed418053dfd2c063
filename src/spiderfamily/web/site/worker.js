// Runs the library in Pyodide, away from the page, so that the page answers while it thinks.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const CHECK_EVERY_MS = 80;
const START = "from spiderfamily.web._worker import start; start";
let answer;
let goOn;
let checked = 0;

/** The page cancels a search by revoking an address of its own. */
function isCancelled() {
  if (performance.now() - checked < CHECK_EVERY_MS) return false;
  checked = performance.now();
  const request = new XMLHttpRequest();
  try {
    request.open("GET", goOn, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

async function start(settings) {
  const report = (progress) => postMessage({ progress });
  const library = fetch("library.zip").then((response) => response.arrayBuffer());
  library.then(() => report(0.2));
  report(0.05);
  const python = await loadPyodide();
  report(0.55);
  python.unpackArchive(await library, "zip");
  report(0.65);
  const begin = python.runPython(START);
  report(0.9);
  answer = begin(settings, isCancelled);
}

onmessage = async ({ data }) => {
  try {
    goOn = data.goOn;
    postMessage({ reply: data.start ? await start(data.start) : answer(data.message) });
  } catch (error) {
    postMessage({ error: String(error.message ?? error) });
  }
};
