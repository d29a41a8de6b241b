// @ts-check
// Reloads the page after a successful build, and shows a failed build's report over it.
{
  const { revision, events = "" } = document.currentScript?.dataset ?? {};
  const overlay = Object.assign(document.createElement("pre"), { role: "alert", hidden: true });
  overlay.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 50vh; margin: 0;
    padding: 1em; overflow: auto; background: #3b0d0c; color: #fff; font-size: 0.85rem; white-space: pre-wrap`;
  document.body.append(overlay);

  /** @type {EventSource | undefined} */
  let source;
  // A browser allows six connections to a host, so only a visible tab holds one.
  const updateConnection = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(events);
    source.onmessage = ({ data }) => {
      const state = JSON.parse(data);
      if (state.revision && state.revision !== revision) location.reload();
      Object.assign(overlay, { textContent: state.report, hidden: !state.report });
    };
  };
  document.addEventListener("visibilitychange", updateConnection);
  updateConnection();
}
