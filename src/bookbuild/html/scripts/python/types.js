// @ts-check
// The messages between the page, the worker and bookbuild/runtime/interpreter.py.

/**
 * @typedef {object} RunRequest
 * @property {string} code
 * @property {object} context A cell's inputs, or an exercise. Only Python reads it.
 *
 * @typedef {{type: string, message: string, lines: number[]}} ErrorReport
 * @typedef {{x: (number | null)[], y: (number | null)[], style: string, label: string}} Series
 *
 * @typedef {object} Failure
 * @property {string} call
 * @property {Record<string, string>} arguments
 * @property {string} expected
 * @property {string} actual
 * @property {ErrorReport | null} error
 *
 * @typedef {object} Grade
 * @property {number} passed_count
 * @property {number} check_count
 * @property {Failure | null} failure
 * @property {string | null} message
 *
 * @typedef {object} RunResult
 * @property {ErrorReport | null} error
 * @property {Grade | null} grade
 * @property {Series[]} series
 * @property {Record<string, string>} variables What a cell without output assigned.
 * @property {string[]} input_names
 * @property {boolean} is_truncated
 * @property {boolean} uses_32_bit_integers
 *
 * @typedef {object} Manifest python/manifest.json; paths are relative to it.
 * @property {string} directory Pyodide's files.
 * @property {string[]} archives Zstandard-compressed ZIP files to unpack into site-packages.
 * @property {Record<string, number>} sizes In bytes, of the files that are fetched.
 *
 * @typedef {{type: "progress", fraction: number} | {type: "ready"} | {type: "output", text: string}
 *   | {type: "result", result: RunResult} | {type: "failure", message: string}} WorkerMessage
 */

export {};
