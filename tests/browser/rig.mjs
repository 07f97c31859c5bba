// The built programs, a scratch folder, and Chromium, which is found on the PATH or named by CHROMIUM.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const run = (program, ...rest) => execFileSync(program, rest, { encoding: "utf8", stdio: "pipe" });

// One build of both, and then wherever cargo says that it put them.
const built = run("cargo", "build", "--workspace", "--bin=gumption", "--example=outpost", "--message-format=json");
const artifacts = built.trim().split("\n").map((line) => JSON.parse(line));
export const program = (name) => artifacts.find((each) => each.executable && each.target.name === name).executable;

export const folder = mkdtempSync(join(tmpdir(), "gumption-"));
const executablePath = process.env.CHROMIUM ?? run("which", "chromium").trim();
export const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});
