/** Fetches an address, and fails with a message that names it. @param {string} url @param {RequestInit} [options] */
export async function fetchOK(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(`${url} cannot be fetched: check the network, CORS and the page's Content-Security-Policy.`);
  });
  if (!response.ok) throw new Error(`${url} answers ${response.status}.`);
  return response;
}
