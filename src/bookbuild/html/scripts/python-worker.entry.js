// @ts-check
// Downloads and starts Python, then runs one request for each message.

import { startInterpreter } from "./python/interpreter.js";

/** @import { Manifest, WorkerMessage } from "./python/types.js" */

const nativeFetch = fetch.bind(self);

/** @param {WorkerMessage} message */
function sendMessage(message) {
  postMessage(message);
}

/**
 * @param {string | URL} url
 * @param {RequestInit} [options]
 */
async function fetchOrThrow(url, options) {
  const response = await nativeFetch(url, options);
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${url}`);
  return response;
}

async function loadInterpreter() {
  const manifestUrl = new URL("../python/manifest.json", location.href);
  /** @type {Manifest} */
  const manifest = await (await fetchOrThrow(manifestUrl, { cache: "no-cache" })).json();
  const resolveUrl = (/** @type {string} */ path) => new URL(path, manifestUrl).href;
  const responses = new Map(
    Object.keys(manifest.sizes).map(resolveUrl).map((url) => [url, fetchOrThrow(url)]),
  );
  const totalBytes = Object.values(manifest.sizes).reduce((sum, size) => sum + size);
  let receivedBytes = 0;
  const downloads = [...responses.values()].map(async (response) => {
    const counter = new WritableStream({
      write(chunk) {
        receivedBytes += chunk.length;
        sendMessage({ type: "progress", fraction: receivedBytes / totalBytes });
      },
    });
    await (await response).clone().body?.pipeTo(counter);
  });
  // Pyodide reports no progress and hangs on a failed download, so it gets these responses.
  self.fetch = (url, options) => responses.get(String(url)) ?? nativeFetch(url, options);
  const archives = manifest.archives.map(async (path) => (await fetch(resolveUrl(path))).arrayBuffer());
  const [runRequest] = await Promise.all([
    startInterpreter(resolveUrl(manifest.directory), archives),
    ...downloads,
  ]);
  return runRequest;
}

/** @param {unknown} error */
function reportFailure(error) {
  sendMessage({ type: "failure", message: String(error) });
}

loadInterpreter().then((runRequest) => {
  addEventListener("message", ({ data }) => {
    try {
      const result = runRequest(data, (text) => sendMessage({ type: "output", text }));
      sendMessage({ type: "result", result });
    } catch (error) {
      reportFailure(error);
    }
  });
  sendMessage({ type: "ready" });
}, reportFailure);
