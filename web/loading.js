// The sign that the engine is on its way, or has failed to come.

/** @type {Set<HTMLProgressElement>} One download moves the bars of all who wait for it. */
const bars = new Set();

/**
 * Moves the bars as the module arrives.
 * @param {Response} response
 */
export function withProgress(response) {
  const reader = response.clone().body?.getReader();
  const count = async () => {
    let bytes = 0;
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      // Content-Length would count the bytes before the browser has unpacked them.
      bytes += read.value.length;
      for (const bar of bars) bar.value = bytes / YARNLAB_WASM_BYTES;
    }
  };
  // Whoever reads the response itself meets the same failure.
  count()
    .catch(() => {})
    .finally(() => bars.clear());
  return response;
}

/** @param {HTMLElement} sign */
export function showLoading(sign, text = "Loading the engine…") {
  const bar = Object.assign(document.createElement("progress"), { ariaLabel: "Loading" });
  bars.add(bar);
  sign.role = "status";
  sign.classList.remove("is-error");
  sign.replaceChildren(bar, text);
}

/** @param {HTMLElement} sign @param {string} text @param {() => void} retry */
export function showFailure(sign, text, retry) {
  sign.role = "alert";
  sign.classList.add("is-error");
  sign.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Try again" });
  button.addEventListener("click", retry);
  sign.append(button);
}

/**
 * The same over frames that still play. There is no room for the cause, which is for the site's owner anyway.
 * @param {HTMLElement} sign @param {unknown} cause @param {() => void} retry
 */
export function showEngineFailure(sign, cause, retry) {
  console.error("yarnlab:", cause);
  showFailure(sign, "The engine did not load.", retry);
}

/**
 * Compiles the module as it arrives.
 * @param {Response} response
 */
export function compile(response) {
  return WebAssembly.compileStreaming(response).catch((cause) => {
    throw new Error("Its download broke off, or is no WebAssembly that this page may run.", { cause });
  });
}
