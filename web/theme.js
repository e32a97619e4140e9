// The theme follows the system until the reader chooses the other one.

const KEY = "yarnlab.theme";

/** @param {Element} toggle */
export function keepTheme(toggle) {
  const { dataset } = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  try {
    dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Storage is blocked: the system decides.
  }
  toggle.addEventListener("click", () => {
    const chosen = (dataset.theme || system()) === "dark" ? "light" : "dark";
    dataset.theme = chosen === system() ? "" : chosen;
    try {
      localStorage.setItem(KEY, dataset.theme);
    } catch {
      // The choice lasts until the page is closed.
    }
  });
}
