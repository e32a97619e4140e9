/**
 * Keeps an embed light or dark like the page around it. Sites switch themes in many ways, but all of them change the
 * colour of their text: the frame inherits that colour, and a transition on it (embed.css) tells when it changes.
 * @param {HTMLElement} host the element whose `theme` attribute overrides this
 * @param {HTMLElement} frame
 * @returns {() => void} applies the theme at once
 */
export function followTheme(host, frame) {
  const apply = () => {
    const lightness = Number(/[\d.]+/.exec(getComputedStyle(frame).textDecorationColor)?.[0]);
    const theme = host.getAttribute("theme");
    frame.style.colorScheme = theme === "light" || theme === "dark" ? theme : lightness > 0.6 ? "dark" : "light";
  };
  frame.addEventListener("transitionend", ({ target }) => target === frame && apply());
  return apply;
}
