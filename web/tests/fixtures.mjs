// Starts the back ends on loopback, and fails a test whose page logs an error or breaks its security policy.

import { test as base, expect } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

const binary = process.env.FLIPZUMA ?? "target/debug/flipzuma";

/** A plain host, which knows nothing of WebAssembly. */
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** `flipzuma serve`, with tables of some limits or with none. */
export async function serve(limits, port = 0) {
  const tables = mkdtempSync(join(tmpdir(), "flipzuma-"));
  if (limits) execFileSync(binary, ["build", "--quiet", "--tables", tables, ...limits.split(" ")]);
  const child = spawn(binary, ["serve", "--listen", `127.0.0.1:${port}`, "--tables", tables]);
  const [line] = await once(child.stdout, "data");
  const stop = async () => {
    if (child.kill("SIGKILL")) await once(child, "exit");
    rmSync(tables, { recursive: true, force: true });
  };
  return { address: String(line).match(/http:\S+/)[0], child, stop };
}

/** The static site, in a folder that is not the root. It notes each file that it sends. */
export async function host() {
  const sent = [];
  const server = createServer(async ({ url }, response) => {
    const name = new URL(url, "http://127.0.0.1").pathname.replace(/^\/any\/folder\//, "") || "index.html";
    const bytes = await readFile(join("dist/site", name)).catch(() => null);
    if (!bytes || name.startsWith("/")) return response.writeHead(404).end();
    sent.push({ name, bytes });
    const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "max-age=600" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/any/folder/`, sent, stop };
}

export const test = base.extend({
  backend: ["server", { option: true, scope: "worker" }],
  site: [
    async ({ backend }, use) => {
      const site = await (backend === "server" ? serve("--max-board 12 --max-misere 0") : host());
      await use(site.address);
      await site.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /Content.Security/.test(message.text()) && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const press = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).click();
export const says = (page, words) => expect(page.locator("#verdict")).toHaveText(words);

export async function enter(page, text) {
  await page.getByLabel("Position", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** `fill` does not empty a field for numbers in Firefox. */
export async function setLength(page, text) {
  await page.getByLabel("Length").press("ControlOrMeta+a");
  await page.keyboard.type(text);
}
