// @ts-check
// The page's side of the worker: starts it on demand and runs one request at a time.

/** @import { RunRequest, RunResult, WorkerMessage } from "./types.js" */

/**
 * @typedef {object} RunListener
 * @property {(fraction: number) => void} onProgress
 * @property {() => void} onStart
 * @property {(text: string) => void} onOutput
 *
 * @typedef {PromiseWithResolvers<RunResult | null> & {request: RunRequest, listener: RunListener}} Run
 */

/** Python did not start. */
export class LoadError extends Error {}

export class PythonClient {
  #createWorker;
  /** @type {Worker | null} */
  #worker = null;
  #isReady = false;
  #hasPreloaded = false;
  /** @type {Run | null} */
  #run = null;

  /** @param {() => Worker} createWorker */
  constructor(createWorker) {
    this.#createWorker = createWorker;
  }

  /** Start the worker before a run needs it. Only the first call does, so a failure is not retried in a loop. */
  preloadWorker() {
    if (!this.#hasPreloaded) this.#worker ??= this.#startWorker();
    this.#hasPreloaded = true;
  }

  /**
   * Stop the current run, if any, and start `request`. Resolves to null if it is stopped in turn.
   * @param {RunRequest} request
   * @param {RunListener} listener
   */
  runRequest(request, listener) {
    this.stopRun();
    /** @type {Run} */
    const run = { ...Promise.withResolvers(), request, listener };
    this.#run = run;
    this.#worker ??= this.#startWorker();
    if (this.#isReady) this.#sendRequest();
    return run.promise;
  }

  /** A static host cannot enable Pyodide's interrupt buffer, so running code loses its worker. */
  stopRun() {
    if (this.#run && this.#isReady) this.#terminateWorker();
    this.#run?.resolve(null);
    this.#run = null;
  }

  #startWorker() {
    const worker = this.#createWorker();
    worker.onmessage = ({ data }) => worker === this.#worker && this.#handleMessage(data);
    worker.onerror = ({ message }) => this.#handleMessage({ type: "failure", message });
    return worker;
  }

  #terminateWorker() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#isReady = false;
  }

  #sendRequest() {
    if (!this.#run) return;
    this.#run.listener.onStart();
    this.#worker?.postMessage(this.#run.request);
  }

  /** @param {WorkerMessage} message */
  #handleMessage(message) {
    const run = this.#run;
    switch (message.type) {
      case "progress":
        return run?.listener.onProgress(message.fraction);
      case "output":
        return run?.listener.onOutput(message.text);
      case "ready":
        this.#isReady = true;
        return this.#sendRequest();
      case "result":
        this.#run = null;
        return run?.resolve(message.result);
      case "failure":
        run?.reject(new (this.#isReady ? Error : LoadError)(message.message));
        this.#run = null;
        return this.#terminateWorker();
    }
  }
}
