// The manual takes the theme that the reader chose in the playground.
try {
  document.documentElement.dataset.theme = localStorage.getItem("yarnlab.theme") ?? "";
} catch {
  // Storage is blocked: the system decides.
}
