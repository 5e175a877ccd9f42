// Runs a Python script in Pyodide, with a wheel installed. Usage: pyodide.mjs WHEEL SCRIPT [ARGUMENT...]
import { resolve } from "node:path";
import { loadPyodide } from "../../target/wasm/node_modules/pyodide/pyodide.mjs";

const [wheel, ...command] = process.argv.slice(2);
const data = process.env.SUDOKU_DLX_DATA;
const pyodide = await loadPyodide({ env: { HOME: "/home/pyodide", SUDOKU_DLX_DATA: data ? "/data" : "" } });
pyodide.mountNodeFS("/checkout", ".");
if (data) pyodide.mountNodeFS("/data", data);
await pyodide.loadPackage(resolve(wheel), { messageCallback() {} });
pyodide.globals.set("command", pyodide.toPy(command));
process.exitCode = pyodide.runPython(`
import os, runpy, sys

os.chdir("/checkout")
sys.path.append("target/wasm/packages")
sys.argv, sys.dont_write_bytecode, status = command, True, 0
try:
    runpy.run_path(command[0], run_name="__main__")
except SystemExit as leaving:
    status = int(leaving.code or 0)
status
`);
