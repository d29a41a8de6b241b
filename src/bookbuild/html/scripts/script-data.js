// @ts-check

/**
 * Load a script that assigns `document.currentScript.data`. Unlike `fetch`, it works from file://.
 * @param {string} src
 * @returns {Promise<any>}
 */
export function loadScriptData(src) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, onerror: reject });
    script.onload = () => resolve(Reflect.get(script, "data"));
    document.head.append(script);
  });
}
