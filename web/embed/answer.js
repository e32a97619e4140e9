// An embed is as tall as its charts, so a panel that opens under them may be out of sight.

const QUESTIONS =
  '[data-subject], [data-arg="tab"][data-value], [data-action="why.finding"], [data-action="fix.search"]';

/**
 * Scrolls to the panel that answers a click, when it is drawn.
 * @param {HTMLElement} frame
 */
export function followAnswers(frame) {
  const reveal = () => {
    const panel = frame.querySelector(".tab-panel");
    const { top, bottom } = frame.getBoundingClientRect();
    // While the engine loaded, the reader may have gone on down the page.
    const isLeftBehind = bottom < 0 || top > innerHeight;
    if (!panel || isLeftBehind) return;
    panel.scrollTop = 0;
    panel.closest(".dock")?.scrollIntoView({ block: "nearest" });
  };
  const drawn = new MutationObserver(() => {
    drawn.disconnect();
    reveal();
  });
  /** @param {Event} event */
  const asked = ({ target }) => {
    const tabs = frame.querySelector('[data-region="tabs"]');
    const question = target instanceof Element && target.closest(QUESTIONS);
    if (!tabs || !question) return;
    drawn.observe(tabs, { childList: true, characterData: true, subtree: true });
    // The answer may be there already. The click still reaches its button, wherever that now is.
    reveal();
  };
  frame.addEventListener("click", asked, { capture: true });
}
