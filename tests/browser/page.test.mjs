// Drives the page in Chromium.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { browser, folder, program, run } from "./rig.mjs";

/** Opens a trace's page offline. The test fails if the page throws, or asks for anything else. */
async function open(t, trace, hash = "") {
  const path = join(folder, `${t.name.replaceAll(/\W/g, "-")}.jsonl`);
  writeFileSync(path, trace);
  run(program("gumption"), "view", path, "-o", `${path}.html`);
  const page = await browser.newPage({ offline: true, viewport: { width: 1440, height: 900 } });
  const [url, faults] = [pathToFileURL(`${path}.html`).href, []];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + hash);
  return page;
}

/** The text of each match, with its parts set apart by " | ". */
const shown = (page, selector) =>
  page.$$eval(selector, (rows) =>
    rows.map((row) => [...row.childNodes].map((part) => part.textContent).filter(Boolean).join(" | ")),
  );

async function goToFrame(page, frame) {
  await page.fill("#frame", `${frame}`);
  await page.locator("#frame").blur();
}

function outpost(...options) {
  const path = join(folder, "outpost.jsonl");
  run(program("outpost"), ...options, "--trace", path);
  return readFileSync(path, "utf8");
}

const recorded = (...events) =>
  [{ gumption_trace: 1 }, ...events.flat(Infinity), "end"].map((line) => `${JSON.stringify(line)}\n`).join("");
const frame = (number, agent, ...events) => [{ frame: { number, agent } }, events];
const call = (index, label, end, ...inside) => [{ enter: { index, label } }, inside, end === "halted" ? end : { exit: end }];
const scored = (option, score) => ({ scored: { option, score } });
const field = (name, value) => ({ field: { name, value } });

const plan = (method, step, ...rejected) => [
  { planned: "Enter" },
  { task: { depth: 0, label: "Enter", method } },
  rejected.map(([method, reason]) => ({ rejected: { method, reason } })),
  { step: { depth: 1, label: step } },
  { step: { depth: 1, label: "Loot" } },
];

/** Bob climbs until he is seen, then kicks the door in until he flees. Ann only watches. */
const BURGLARY = recorded(
  frame(10, "Ann", call(0, "Ann", "Running", call(0, "look", "Success"), call(1, "wait", "Running"))),
  frame(10, "Bob", field("seen", "false"), field("bag", "0"), call(0, "Bob", "Running",
    scored("Rob", 0.5), scored("Flee", 0.25),
    call(0, "Rob", "Running", plan("window", "Climb"), call(0, "Climb", "Running")))),
  frame(11, "Bob", call(0, "Bob", "Running", call(0, "Rob", "Running", call(0, "Climb", "Running")))),
  frame(12, "Ann", call(0, "Ann", "Failure", call(1, "wait", "Success"), call(2, "shout", "Failure"))),
  frame(12, "Bob", field("seen", "true"), call(0, "Bob", "Running", call(0, "Rob", "Running",
    { plan_ended: "he was seen" }, call(0, "Climb", "halted"),
    plan("door", "Kick", ["window", "needs `!seen`"]), call(0, "Kick", "Running")))),
  frame(13, "Bob", call(0, "Bob", "Running",
    scored("Rob", "NaN"), scored("Flee", 0.75), { interrupting: "Flee won" },
    call(0, "Rob", "halted", { plan_ended: "the runner was halted" }, call(0, "Kick", "halted")),
    call(1, "Flee", "Failure", { no_plan: { goal: "Escape", reason: "no plan" } },
      { rejected: { method: "run", reason: "needs `legs`" } }))),
);

test("a replan shows in every panel", async (t) => {
  const page = await open(t, BURGLARY);
  await page.selectOption("#agent", "Bob");
  await goToFrame(page, 12);
  assert.deepEqual(await shown(page, "#tree .row"), [
    "Bob | running",
    "Rob | running",
    "Climb | halted | he was seen",
    "Kick | running",
  ]);
  assert.deepEqual(await shown(page, "#plan > *"), [
    "Enter | planned in frame 12",
    "Replanned: he was seen",
    "Enter | door",
    "window | needs !seen",
    "Kick | running",
    "Loot",
  ]);
  assert.deepEqual(await shown(page, ".score"), ["Rob | 0.500", "Flee | 0.250"]);
  assert.deepEqual(await page.$$eval(".bar", (bars) => bars.map((bar) => bar.style.width)), ["50%", "25%"]);
  assert.deepEqual(await shown(page, ".field.changed"), ["seen | false → true"]);
  assert.deepEqual(await shown(page, ".entry.now"), ["12 | replanned Enter", "12 | Enter: he was seen"]);
  assert.equal(await page.isVisible("#warning"), false);
});

test("a halt and a failed search give their reasons", async (t) => {
  const page = await open(t, BURGLARY, "#agent=Bob&frame=13");
  assert.deepEqual(await shown(page, "#tree .Halted"), ["Rob | halted | Flee won", "Kick | halted"]);
  const plans = await shown(page, "#plan > *");
  assert.deepEqual(plans.slice(1, 3), ["Cannot plan: no plan", "run | needs legs"]);
  assert.equal(plans.at(-1), "Ended: Flee won");
  assert.deepEqual(await shown(page, ".score"), ["Rob | NaN", "Flee | 0.750"]);
  assert.deepEqual(await shown(page, ".score.chosen"), ["Flee | 0.750"]);
});

test("a tree keeps its shape and is coloured by status", async (t) => {
  const page = await open(t, BURGLARY);
  assert.deepEqual(await shown(page, "#tree .row"), ["Ann | running", "look | success", "wait | running", "shout"]);
  await page.click("#next");
  assert.deepEqual(await shown(page, "#tree .idle"), ["look | success"]);
  const colours = await page.$$eval("#tree .row", (rows) => rows.map((row) => getComputedStyle(row, "::before").backgroundColor));
  const [red, green] = ["rgb(209, 54, 59)", "rgb(26, 138, 79)"];
  assert.deepEqual(colours, [red, green, green, red]);
  assert.equal(await page.isVisible("#plan"), false);
});

test("the keyboard and the mouse move through frames and agents", async (t) => {
  const page = await open(t, BURGLARY);
  const place = async () => `${await page.inputValue("#agent")} ${await page.inputValue("#frame")}`;
  for (const [key, expected] of [
    ["ArrowRight", "Ann 12"],
    ["ArrowDown", "Bob 12"],
    ["ArrowLeft", "Bob 11"],
    ["End", "Bob 13"],
    ["Home", "Bob 10"],
    ["Shift+ArrowRight", "Bob 12"],
    ["Shift+ArrowLeft", "Bob 10"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await place(), expected, key);
  }
  const box = await page.locator("#timeline").boundingBox();
  await page.mouse.move(box.x + 40, box.y + 30);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width - 2, box.y + 30);
  await page.mouse.up();
  assert.equal(await place(), "Bob 13");
  await page.getByRole("button", { name: "he was seen" }).click();
  assert.equal(await place(), "Bob 12");
  await page.waitForURL(/#agent=Bob&frame=12$/);

  await page.mouse.move(box.x + box.width / 4, box.y + 74);
  assert.equal(await page.getAttribute("#timeline", "title"), "Climb\nframes 10 to 12\nHalted: he was seen");
});

test("names and values stay text", async (t) => {
  const text = `</script><img src=x> "a" 'b' <!-- --> &amp;`;
  const inside = [{ planned: text }, { step: { depth: 0, label: text } }, scored(text, 1), { note: text }];
  const page = await open(t, recorded(frame(0, text, field(text, text), call(0, text, "Running", inside))));
  for (const selector of ["#agent option", "#tree .label", "#plan .label", ".score .label", ".field .label", ".field code"]) {
    assert.deepEqual(await shown(page, selector), [text], selector);
  }
  assert.equal(await page.locator("img").count(), 0);
});

test("a trace cut short opens and says so", async (t) => {
  const page = await open(t, BURGLARY.slice(0, BURGLARY.indexOf("no_plan")), "#agent=Bob&frame=13");
  assert.match(await page.innerText("#warning"), /cut short/);
  assert.equal((await shown(page, ".entry"))[0], "13 | the trace stops inside Flee");
  assert.equal((await shown(page, "#tree .row")).at(-1), "Flee | unfinished");
});

test("a trace with no frames says so", async (t) => {
  assert.equal(await (await open(t, recorded())).innerText("#warning"), "It has no frames.");
});

test("a frame that a rollback ran again shows its last run", async (t) => {
  const turns = [[1, "a"], [2, "b"], [1, "c"], [2, "d"]].map(([number, value]) => frame(number, "Ann", field("x", value)));
  assert.deepEqual(await shown(await open(t, recorded(turns), "#frame=1"), ".field"), ["x | b → c"]);
});

test("a real game shows why a lock was blown", async (t) => {
  const trace = outpost("--agents=12", "--frames=1000");
  const lines = trace.split("\n");
  assert.ok(lines.length > 100_000);
  const failure = lines.indexOf('{"plan_ended":"PickLock failed"}');
  const { number, agent } = JSON.parse(lines.slice(0, failure).findLast((line) => line.startsWith('{"frame"'))).frame;

  const page = await open(t, trace);
  await page.selectOption("#agent", agent);
  await goToFrame(page, number);
  const rows = await shown(page, "#plan > *");
  for (const row of ["Replanned: PickLock failed", "OpenSafe | loudly", "quietly | PickLock has already failed"]) {
    assert.ok(rows.includes(row), `${row} in ${rows}`);
  }
  assert.deepEqual(await shown(page, "#tree .Failure"), ["PickLock | failure", "Sequence | failure", "turn | failure"]);
  assert.deepEqual(await shown(page, ".score.chosen .label"), ["Steal"]);
  assert.ok((await shown(page, ".field")).includes("at | Some(Vault)"));
  await page.keyboard.press("End");
  assert.ok((await shown(page, ".entry.Success")).some((row) => row.endsWith("the plan is complete")));
});
