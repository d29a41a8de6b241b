// @ts-check
/** Shows the frame that a lab's sliders select. The build computed every frame. */

import { getMarkElement, getShapeAttributes } from "./lab-geometry.js";
import { _ } from "./messages.js";
import { loadScriptData } from "./script-data.js";
import { ignoreVerticalSwipes } from "./slider-touch.js";

/**
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {number} steps
 * @property {import("./lab-geometry.js").Mark[]} marks
 * @property {import("./lab-geometry.js").Shape[]} shapes
 * @property {{shapes: number[], readouts: string[]}[]} frames
 */

/**
 * @param {Element} element
 * @param {import("./lab-geometry.js").Attributes} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} tag
 * @param {import("./lab-geometry.js").Attributes} attributes
 */
function createSvgElement(tag, attributes) {
  return setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/** @param {HTMLElement} lab */
async function startLab(lab) {
  const sliders = [...lab.querySelectorAll("input")];
  const readouts = lab.querySelectorAll(".lab-readouts .lab-value");
  const backdrop = Object.assign(new Image(), { src: `${lab.dataset.files}.svg`, alt: "" });
  /** @type {[Scene, void]} */
  const [scene] = await Promise.all([loadScriptData(`${lab.dataset.files}.js`), backdrop.decode()]);

  const overlay = createSvgElement("svg", { viewBox: `0 0 ${scene.width} ${scene.height}` });
  const elements = scene.marks.map((mark) => {
    const [x, y, width, height] = mark.panel;
    const panel = overlay.appendChild(createSvgElement("svg", { x, y, width, height }));
    return panel.appendChild(createSvgElement(...getMarkElement(mark)));
  });

  function showFrame() {
    const frameIndex = sliders.reduce((sum, { max, value }) => sum * (Number(max) + 1) + Number(value), 0);
    const frame = scene.frames[frameIndex];
    frame.shapes.forEach((shapeIndex, index) => {
      const shape = scene.shapes[shapeIndex];
      setAttributes(elements[index], getShapeAttributes(scene.marks[index], shape, scene.steps));
      elements[index].textContent = shape.text ?? "";
    });
    frame.readouts.forEach((text, index) => (readouts[index].textContent = text));
    for (const slider of sliders) {
      const text = JSON.parse(slider.dataset.texts ?? "")[slider.value];
      slider.setAttribute("aria-valuetext", text);
      slider.parentElement?.querySelector(".lab-value")?.replaceChildren(text);
    }
    lab.dataset.frame = String(frameIndex);
  }

  showFrame();
  lab.addEventListener("input", showFrame);
  // The static figure is printed, so the readouts return to its frame.
  addEventListener("beforeprint", () => {
    for (const slider of sliders) slider.value = slider.defaultValue;
    showFrame();
  });
  const layer = Object.assign(document.createElement("div"), { className: "lab-live", ariaHidden: "true" });
  layer.append(backdrop, overlay);
  lab.querySelector(".lab-stage")?.append(layer);
}

/** @param {HTMLElement} lab */
async function loadLab(lab) {
  const status = Object.assign(document.createElement("p"), { className: "lab-loading", role: "status" });
  status.textContent = _("Loading the lab…");
  lab.querySelector(".lab-stage")?.append(status);
  try {
    await startLab(lab);
    status.remove();
  } catch (error) {
    console.error(error);
    Object.assign(status, { className: "lab-failed", role: "alert" });
    status.textContent = _("The lab could not be loaded. Check the connection and reload.");
    for (const slider of lab.querySelectorAll("input")) {
      Object.assign(slider, { value: slider.defaultValue, disabled: true });
    }
  }
}

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      loadLab(/** @type {HTMLElement} */ (target));
    }
  },
  { rootMargin: "200px" },
);

for (const slider of document.querySelectorAll(".lab input")) {
  ignoreVerticalSwipes(/** @type {HTMLInputElement} */ (slider));
}

// Observing starts at the first interaction, so that a lab adds nothing to a page's first load.
const listenerController = new AbortController();
function startObserving() {
  listenerController.abort();
  document.querySelectorAll(".lab").forEach((lab) => observer.observe(lab));
}
for (const type of ["scroll", "pointerdown", "pointermove", "focusin"]) {
  addEventListener(type, startObserving, { signal: listenerController.signal, passive: true });
}
