// Other people's sites, on another origin than the playground's.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test as base } from "./helpers.js";

const types = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const test = base.extend({
  /**
   * host(files, headers) serves an object of path to content, and host(folder) a folder under /some/path/, as a plain
   * static host would. Both give the address.
   */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures that one needs from this pattern.
  host: async ({}, use) => {
    const servers = [];
    await use(async (files, headers = {}) => {
      const prefix = typeof files === "string" ? "/some/path/" : "/";
      const server = createServer(async (request, response) => {
        const { pathname } = new URL(request.url, "http://host");
        const name = pathname.slice(prefix.length).replace(/(^|\/)$/, "$1index.html");
        const body = typeof files === "string" ? await readFile(join(files, name)).catch(() => null) : files[name];
        if (!body || !pathname.startsWith(prefix)) return response.writeHead(404).end();
        response.writeHead(200, { "Content-Type": `${types[extname(name)] ?? "text/plain"}`, ...headers }).end(body);
      });
      servers.push(server);
      await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
      return `http://127.0.0.1:${server.address().port}${prefix}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});
