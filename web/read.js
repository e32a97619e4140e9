/**
 * Reads a file as UTF-8, unless a byte order mark or an XML declaration names another encoding.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const head = String.fromCharCode(...bytes.subarray(0, 200));
  // A declaration that reads as ASCII is not in UTF-16, whatever it says.
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([\w.:-]+)/i.exec(head)?.[1];
  const marked = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[head.slice(0, 2)];
  return new TextDecoder(marked ?? declared).decode(bytes);
}
