// @ts-check
// Loads the editor, the page's inputs and the worker, each on first use.

import { LoadError, PythonClient } from "./client.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);

/** @param {string} name */
function getBundleUrl(name) {
  return new URL(`${name}.js?v=${script.dataset.version}`, script.src).href;
}

/**
 * Share one result among all callers. A failure is not kept, so the reader can try again.
 * @template T
 * @param {() => Promise<T>} load
 */
function memoizeLoad(load) {
  /** @type {Promise<T> | null} */
  let promise = null;
  return () =>
    (promise ??= load().catch((error) => {
      promise = null;
      throw new LoadError(String(error));
    }));
}

export const client = new PythonClient(() => new Worker(getBundleUrl("python-worker"), { type: "module" }));

/** @type {() => Promise<typeof import("./editor.js").createEditor>} */
export const loadEditorFactory = memoizeLoad(
  () =>
    new Promise((resolve, reject) => {
      const element = Object.assign(document.createElement("script"), { src: getBundleUrl("python-editor") });
      element.onload = () => resolve(Reflect.get(element, "createEditor"));
      element.onerror = () => reject(element.src);
      document.head.append(element);
    }),
);

/** @type {() => Promise<Record<string, object>>} The contexts of this page, by content hash. */
export const loadContexts = memoizeLoad(async () => (await fetch(script.dataset.contexts ?? "")).json());
