// @ts-check
// Starts Pyodide. The worker uses it in the browser, and the tests under Node.js.

/** @import { RunRequest, RunResult } from "./types.js" */

// Pyodide's unpackArchive reads Zstandard only as tar, which takes twice as long.
const UNPACK_ARCHIVE = `
import io, site, zipfile
from compression import zstd
lambda data: zipfile.ZipFile(io.BytesIO(zstd.decompress(data.to_bytes()))).extractall(site.getsitepackages()[0])
`;

/**
 * @param {string} indexURL The directory of Pyodide's files.
 * @param {Promise<ArrayBuffer>[]} archives
 * @returns {Promise<(request: RunRequest, writeOutput: (text: string) => void) => RunResult>}
 */
export async function startInterpreter(indexURL, archives) {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL, stdin: () => null });
  const unpackArchive = pyodide.runPython(UNPACK_ARCHIVE);
  for (const archive of archives) unpackArchive(await archive);
  const handleRequest = pyodide.pyimport("bookbuild.runtime.interpreter").handle_request;
  return (request, writeOutput) => JSON.parse(handleRequest(JSON.stringify(request), writeOutput));
}
