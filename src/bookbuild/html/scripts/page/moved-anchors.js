// @ts-check

import { loadScriptData } from "../script-data.js";

/** If the URL's fragment is not on this page, go to the one page that has it. */
export async function followMovedAnchor() {
  const { hash } = location;
  // Unlike decodeURIComponent, this accepts a malformed escape.
  const anchor = new URLSearchParams(`anchor=${hash.slice(1)}`).get("anchor");
  if (!anchor || document.getElementById(anchor)) return;
  const root = new URL(document.documentElement.dataset.content_root ?? "", location.href);
  /** @type {Record<string, string[]>} Anchors by page, from html/anchor_index.py. */
  const index = await loadScriptData(new URL("_static/anchors.js", root).href);
  const [url, ...otherUrls] = Object.entries(index)
    .filter(([, anchors]) => anchors.includes(anchor))
    .map(([path]) => new URL(path + location.search + hash, root));
  if (url && !otherUrls.length && url.href !== location.href && hash === location.hash) location.replace(url);
}
