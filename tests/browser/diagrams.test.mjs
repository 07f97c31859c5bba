// Has Mermaid and Graphviz draw the output of `gumption graph`, and reads the text back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { browser, folder, program, run } from "./rig.mjs";

const names = [
  ...["plain", "two words", "snake_case", "s.ammo", "naïve 守衛 🙂", "end", "a\nb", "1.5", "-1"],
  ...['"', '"] --> x["y', '" -> n0 [label="', "|", "a --> b", "/]", "})", "a;b", "'", "\\", "\\N \\l \\n"],
  ...["</script>", "<b>bold</b>", "<img src=x onerror=alert(1)>", "<br>", "&lt;", "&#60;", "#60;", "#quot;"],
  ...["`code`", "*a* **b**", "_a_ __b__", "# head", "- item", "1. item", "1) item", "> quote", "[a](b)"],
  ...["$$x^2$$", "fa:fa-car", "%% note", "%%{init: {'theme': 'dark'}}%%", "www.example.com", "a@b.cc"],
  ...["direction LR", "style a fill:#f00;", "classDef a:#1;", "@{ shape: hex }", "a:::b", "    indented"],
];
const tree = join(folder, "names.json");
const named = (name) => ({ Named: [name, "Fail"] });
const branch = { Guard: ["a || b && c < 1", { Sequence: names.map(named) }] };
writeFileSync(tree, JSON.stringify({ root: { Priority: [branch] } }));

// A program may wrap a line wherever it likes. A word joiner is invisible.
const tidy = (text) => text.replaceAll(/[\s\u2060]/g, "");
const boxes = ["Priority", "Sequence", ...names.map((name) => `${name} Fail`)].map(tidy);
const arrows = ["a || b && c < 1", ...names.map((_, index) => `${index + 1}`)].map(tidy);

test("Mermaid shows names as they are", async () => {
  const page = await browser.newPage({ offline: true });
  await page.addScriptTag({ path: fileURLToPath(import.meta.resolve("mermaid/dist/mermaid.min.js")) });
  const shown = await page.evaluate(async (diagram) => {
    // The laxest setting, in which Mermaid itself removes no markup.
    mermaid.initialize({ securityLevel: "loose" });
    document.body.innerHTML = (await mermaid.render("diagram", diagram)).svg;
    const texts = (query) => [...document.querySelectorAll(query)].map((label) => label.textContent);
    return [texts("g.node"), texts("g.edgeLabel")];
  }, run(program("gumption"), "graph", tree));
  assert.deepEqual(shown[0].map(tidy).sort(), boxes.toSorted());
  assert.deepEqual(shown[1].map(tidy).sort(), arrows.toSorted());
});

test("Graphviz shows names as they are", () => {
  const input = run(program("gumption"), "graph", tree, "--format=graphviz");
  const { objects, edges } = JSON.parse(execFileSync("dot", ["-Tjson"], { input }));
  const text = (part) => tidy(part._ldraw_.flatMap((stroke) => stroke.text ?? []).join("\n"));
  assert.deepEqual(objects.map(text), boxes);
  assert.deepEqual(edges.map(text).sort(), arrows.toSorted());
});
