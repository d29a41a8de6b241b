// @ts-check

/**
 * Create an element. A string among `children` becomes text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function createElement(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => unknown} onClick
 */
export function createButton(className, label, onClick) {
  const button = Object.assign(createElement("button", className, label), { type: "button" });
  button.addEventListener("click", onClick);
  return button;
}
