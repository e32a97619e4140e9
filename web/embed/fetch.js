/** Fetches an address, and fails with a message that names it. @param {string} url */
export async function fetchOK(url) {
  const response = await fetch(url).catch(() => {
    throw new Error(`${url} cannot be fetched: check the network, CORS and the page's Content-Security-Policy.`);
  });
  if (!response.ok) throw new Error(`${url} answers ${response.status}.`);
  return response;
}
