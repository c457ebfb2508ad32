// Starts servers on loopback, and fails a test whose page logs an error or breaks its security policy.

import { test as base, expect } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const binary = process.env.FLIPZUMA ?? "target/debug/flipzuma";

function server(limits) {
  // Playwright reads a fixture's needs from this pattern.
  // eslint-disable-next-line no-empty-pattern
  const serve = async ({}, use) => {
    const tables = mkdtempSync(join(tmpdir(), "flipzuma-"));
    if (limits) execFileSync(binary, ["build", "--quiet", "--tables", tables, ...limits]);
    const child = spawn(binary, ["serve", "--listen", "127.0.0.1:0", "--tables", tables]);
    const [line] = await once(child.stdout, "data");
    await use(String(line).match(/http:\S+/)[0]);
    child.kill();
    rmSync(tables, { recursive: true });
  };
  return [serve, { scope: "worker" }];
}

export const test = base.extend({
  withTables: server(["--max-board", "12"]),
  withoutTables: server(null),
  baseURL: ({ withTables }, use) => use(withTables),
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security") && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});
