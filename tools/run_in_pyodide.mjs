// Run Python in Pyodide under node: node run_in_pyodide.mjs PYODIDE_FOLDER ARGUMENTS…
// The arguments are a script, or -m and a module. Folders keep their real paths.

import { pathToFileURL } from "node:url";

const [folder, ...args] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const python = await loadPyodide();
const paths = process.env.PYTHONPATH.split(":");
for (const root of new Set([process.cwd(), ...paths])) {
  python.FS.mkdirTree(root);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, root);
}
python.FS.chdir(process.cwd());
process.exitCode = python.runPython(`
import runpy, sys
sys.path[:0], arguments = ${JSON.stringify(paths)}, ${JSON.stringify(args)}
sys.dont_write_bytecode, status = True, 0
is_module = arguments[0] == "-m"
sys.argv = arguments[is_module:]
try:
    (runpy.run_module if is_module else runpy.run_path)(sys.argv[0], run_name="__main__")
except SystemExit as stop:
    status = int(stop.code or 0)
status
`);
