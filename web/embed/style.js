// The style sheet that every embed of a page shares.

/** @type {CSSStyleSheet | undefined} */
let sheet;

/**
 * A host page may shrink its root's font, and with it every rem. So a rem here is the size that the reader has set
 * in the browser.
 * @param {ShadowRoot} root of an element that is in the document
 */
export function adoptStyle(root) {
  if (!sheet) {
    const probe = root.appendChild(document.createElement("span"));
    probe.style.font = "initial";
    const pixels = Number.parseFloat(getComputedStyle(probe).fontSize) || 16;
    probe.remove();
    sheet = new CSSStyleSheet();
    sheet.replaceSync(YARNLAB_CSS.replace(/([\d.]+)rem\b/g, (_, count) => `${count * pixels}px`));
  }
  root.adoptedStyleSheets = [sheet];
}
