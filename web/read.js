/**
 * Reads a file as UTF-8, unless a byte order mark or an XML declaration names another encoding.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** @param {Uint8Array} bytes */
function encodingOf(bytes) {
  const head = String.fromCharCode(...bytes.subarray(0, 200));
  // A declaration that reads as ASCII is not in UTF-16, whatever it says.
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([\w.:-]+)/i.exec(head)?.[1];
  const marked = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[head.slice(0, 2)];
  return marked ?? declared;
}

/** The page's limit on a trace. The engine holds any other text to a lower one. */
const mostBytes = 128 << 20;

/**
 * Gives a file's bytes, or those that gzip made it from.
 * @param {Blob} file
 */
export async function unzipped(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isZipped = first === 0x1f && second === 0x8b;
  const reader = (isZipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream()).getReader();
  const chunks = [];
  let size = 0;
  // Each browser has its own words for a bad gzip, and some have none.
  const next = () =>
    reader.read().catch((cause) => {
      throw isZipped ? new Error("The gzip is cut short or damaged.", { cause }) : cause;
    });
  for (let read = await next(); !read.done; read = await next()) {
    size += read.value.length;
    if (size > mostBytes) throw new Error(`Unzipped, it is over the page's limit of ${mostBytes >> 20} MiB.`);
    chunks.push(read.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/**
 * Reads a file that is to be given back. Its text keeps the byte order mark, and names no encoding but UTF-16, which
 * the text itself cannot tell.
 * @param {Blob} file
 * @returns {Promise<{text: string, encoding: string}>}
 */
export async function readFile(file) {
  const bytes = await unzipped(file);
  const decoder = new TextDecoder(encodingOf(bytes), { ignoreBOM: true });
  return { text: decoder.decode(bytes), encoding: decoder.encoding.startsWith("utf-16") ? decoder.encoding : "" };
}

/**
 * Turns a file's text back into the bytes that readFile would read as it.
 * @param {string} text
 * @param {string} encoding As readFile gave it.
 * @returns {Uint8Array}
 */
export function encodeFile(text, encoding) {
  if (encoding.startsWith("utf-16")) {
    const units = new DataView(new ArrayBuffer(2 * text.length));
    for (let i = 0; i < text.length; i++) units.setUint16(2 * i, text.charCodeAt(i), encoding === "utf-16le");
    return new Uint8Array(units.buffer);
  }
  const utf8 = new TextEncoder().encode(text);
  const declared = encodingOf(utf8);
  if (!declared || /^utf-?8$/i.test(declared) || utf8.length === text.length) return utf8;
  const table = bytesByCharacter(new TextDecoder(declared));
  /** @param {string} character */
  const reference = (character) => [...new TextEncoder().encode(`&#${character.codePointAt(0)};`)];
  return Uint8Array.from([...text].flatMap((character) => table.get(character) ?? reference(character)));
}

/**
 * A browser encodes only UTF-8, so this asks a decoder for each character of one or two bytes.
 * @param {TextDecoder} decoder
 */
function bytesByCharacter(decoder) {
  /** @type {Map<string, number[]>} */
  const table = new Map();
  for (let code = 0; code <= 0xffff; code = code === 0xff ? 0x8000 : code + 1) {
    const bytes = code <= 0xff ? [code] : [code >> 8, code & 0xff];
    const character = decoder.decode(Uint8Array.from(bytes));
    if (character.length === 1 && character !== "\ufffd" && !table.has(character)) table.set(character, bytes);
  }
  return table;
}
