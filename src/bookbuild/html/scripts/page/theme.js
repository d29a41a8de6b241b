// @ts-check

import { _ } from "../messages.js";

/** The button names the theme that it switches to. Choosing the system's theme follows the system again. */
export function connectThemeSwitch() {
  const button = /** @type {HTMLElement} */ (document.querySelector(".theme-switch"));
  const darkQuery = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.body;
  const isDark = () => dataset.theme === "dark" || (dataset.theme !== "light" && darkQuery.matches);

  function updateLabel() {
    button.textContent = isDark() ? _("Switch to the light theme") : _("Switch to the dark theme");
  }

  button.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    dataset.theme = (theme === "dark") === darkQuery.matches ? "auto" : theme;
    updateLabel();
    try {
      localStorage.setItem("theme", dataset.theme);
    } catch {
      // With storage blocked, the theme lasts for this page.
    }
  });
  darkQuery.addEventListener("change", updateLabel);
  updateLabel();
}
