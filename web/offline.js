// Registers the service worker, and moves the page to a new release without mixing two.

/**
 * @param {HTMLElement} offer the hidden bar that offers a new release
 * @returns {Promise<void>}
 */
export async function workOffline(offer) {
  const { serviceWorker } = navigator;
  const registration = await serviceWorker.register("sw.js");
  let controlled = serviceWorker.controller !== null;
  // Every tab reloads with the release; drafts are saved as the page goes.
  serviceWorker.addEventListener("controllerchange", () => {
    if (controlled) location.reload();
    controlled = true;
  });

  const offerIfWaiting = () => {
    offer.hidden = !(registration.waiting && serviceWorker.controller);
  };
  const watchInstall = () => registration.installing?.addEventListener("statechange", offerIfWaiting);
  offer.querySelector("button")?.addEventListener("click", () => registration.waiting?.postMessage("activate"));
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerIfWaiting();
}
