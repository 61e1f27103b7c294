// A static server for dist/ on loopback, with room for pages that a test makes up.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const dist = join(root, "dist");

const types = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

/** `base` is the path that dist/ is served under; `mime` overrides types by extension. */
export async function serve({ base = "/", mime = {}, gzip = false } = {}) {
  const pages = new Map();
  // A host compresses a file once, not while each visitor waits.
  const zipped = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(base.length) || "index.html";
    const page = pages.get(name);
    const body = page?.body ?? (await readFile(join(dist, name)).catch(() => undefined));
    if (!pathname.startsWith(base) || body === undefined) return response.writeHead(404).end();
    response.setHeader("content-type", { ...types, ...mime }[extname(name)] ?? "application/octet-stream");
    if (gzip) response.setHeader("content-encoding", "gzip");
    if (gzip && !zipped.has(name)) zipped.set(name, gzipSync(body));
    response.writeHead(200, page?.headers).end(zipped.get(name) ?? body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${base}`;
  return {
    url,
    /** Serves `body` as `name`, and gives its address. */
    add(name, body, headers) {
      pages.set(name, { body, headers });
      return url + name;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
