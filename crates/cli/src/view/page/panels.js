// Shows one turn of a story. Whatever comes from the trace goes in as text, never as markup.

/** A panel lists no more rows than this. */
const MAX_ROWS = 2000;
const MAX_BARS = 20;
const MAX_ENTRIES = 100;

/** An element whose children are elements and strings. Absent ones are left out. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter((child) => child));
  return made;
}

const span = (className, text) => text && element("span", className, text);

/** Text in which what stands between backticks is code. */
function prose(className, text) {
  const part = (text, place) => (place % 2 ? element("code", "", text) : text);
  const parts = text?.split("`");
  return text && element("span", className, ...(parts.length % 2 ? parts.map(part) : [text]));
}

function row(className, depth, ...children) {
  const made = element("div", `row ${className}`, ...children);
  made.style.setProperty("--depth", depth);
  return made;
}

function fill(id, rows, whenEmpty) {
  if (rows.length > MAX_ROWS) rows.splice(MAX_ROWS, Infinity, element("p", "muted", "and more"));
  const shown = rows.length > 0 ? rows : [element("p", "muted", whenEmpty)];
  document.getElementById(id).replaceChildren(...shown);
}

/** The nodes to show in `turn`, parents first, each with its run if that still matters. */
function visibleNodes(story, turn) {
  const visible = [];
  const called = Map.groupBy(story.turns[turn].called, (node) => node.parent);
  const visit = (parent, since) => {
    const children = called.get(parent) ?? [];
    const taken = new Set(children.map((child) => child.index));
    // A tree keeps its shape as the frames go by. A plan's steps and a decider's options do not.
    const resting = parent.chooses ? [] : [...parent.slots].filter(([index]) => !taken.has(index));
    const all = children.concat(resting.map(([, slot]) => (latest(slot, turn) ?? slot[0]).node));
    if (!parent.chooses) all.sort((a, b) => a.index - b.index);
    const isCalled = new Set(children);
    for (const node of all) {
      if (visible.length > MAX_ROWS) return;
      const last = latest(node.runs, turn);
      const run = isCalled.has(node) || last?.turn >= since ? last : undefined;
      const isActive = isCalled.has(node) || (run && statusAt(run, turn) === "Running");
      visible.push({ node, run, isActive });
      visit(node, isActive ? run.turn : Infinity);
    }
  };
  visit(story.top, 0);
  return visible;
}

/** A row for a node or a step, coloured by how its run stands. */
function runRow(className, depth, label, run, turn) {
  if (!run || run.turn > turn) return row(`${className} unreached`, depth, span("label", label));
  const status = statusAt(run, turn);
  // Of nodes that are halted together, the outermost gives the reason.
  const isInherited = run.parent?.end === run.end && run.parent?.reason === run.reason;
  const reason = prose("reason", status === "Halted" && !isInherited ? run.reason : "");
  const words = span("status", status.toLowerCase());
  return row(`${className} ${status}`, depth, span("label", label), words, reason);
}

function showTree(visible, turn) {
  const show = ({ node, run, isActive }) =>
    runRow(`node ${isActive ? "active" : "idle"}`, node.depth, node.label, run, turn);
  fill("tree", visible.map(show), "Nothing was ticked in this frame.");
}

function heading(story, title, verb, turn) {
  return element("h3", "", title, span("muted", `${verb} in frame ${story.turns[turn].frame}`));
}

function showPlans(story, active, turn) {
  const show = (plan) => {
    const line = (status, text) => [element("p", `ending ${status}`, prose("", text))];
    const showRow = ({ kind, depth, label, method, reason, index }) =>
      kind === "step"
        ? runRow("step", depth, label, plan.stepRuns.get(index), turn)
        : row(kind, depth, span("label", label), span("method", method), prose("reason", reason));
    return [
      heading(story, plan.goal, plan.failure ? "searched" : "planned", plan.turn),
      ...(plan.after ? line("Halted", `Replanned: ${plan.after}`) : []),
      ...(plan.failure ? line("Failure", `Cannot plan: ${plan.failure}`) : []),
      ...plan.rows.map(showRow),
      ...(plan.ending?.turn <= turn ? line(plan.ending.status, `Ended: ${plan.ending.reason}`) : []),
    ];
  };
  // The plan that has just taken over matters more than the one that it halted.
  const isOver = (plan) => plan.ending?.turn <= turn;
  const plans = active.map((node) => latest(node.plans, turn)).filter((plan) => plan);
  plans.sort((a, b) => isOver(a) - isOver(b));
  fill("plan", plans.flatMap(show), "No plan is running.");
}

function showScores(story, active, turn) {
  const show = (decider) => {
    const decision = latest(decider.decisions, turn);
    if (!decision) return [];
    const chosen = active.findLast((node) => node.parent === decider)?.label;
    const size = ({ value }) => (Number.isFinite(value) ? Math.abs(value) : 0);
    const full = decision.scores.reduce((most, score) => Math.max(most, size(score)), 1);
    const rank = ({ label, value }) => (label === chosen ? Infinity : Number.isNaN(value) ? -Infinity : value);
    const best = new Set(decision.scores.toSorted((a, b) => rank(b) - rank(a)).slice(0, MAX_BARS));
    const showBar = (score) => {
      const bar = element("span", "bar");
      bar.style.width = `${100 * (score.value === Infinity ? 1 : size(score) / full)}%`;
      bar.style.background = optionColour(score);
      const value = span("value", score.value.toFixed(3));
      value.title = score.value;
      const parts = [span("label", score.label), element("span", "track", bar), value];
      const className = score.label === chosen ? "score chosen" : "score";
      return element("div", className, ...parts, span("remark", score.remark));
    };
    const bars = decision.scores.filter((score) => best.has(score)).map(showBar);
    const more = decision.scores.length - bars.length;
    return [
      heading(story, decider.label, "scored", decision.turn),
      element("div", "bars", ...bars),
      ...(more > 0 ? [element("p", "muted", `and ${more} lower`)] : []),
    ];
  };
  fill("scores", active.flatMap(show), "No decider is running.");
}

function showState(story, turn) {
  const show = ([name, values]) => {
    const [now, before] = [latest(values, turn), latest(values, turn - 1)];
    if (!now) return [];
    const hasChanged = before && before !== now;
    const value = element("code", "", hasChanged && span("muted", `${before.value} → `), now.value);
    return [element("div", hasChanged ? "field changed" : "field", span("label", name), value)];
  };
  fill("state", [...story.fields].flatMap(show), "No state is traced. A Watch reports its fields.");
}

function showLog(story, turn, goTo) {
  const show = ({ turn: then, until, status, text }) => {
    const className = `entry ${status} ${until >= turn ? "now" : ""}`;
    const button = element("button", className, span("muted", `${story.turns[then].frame}`), prose("text", text));
    button.onclick = () => goTo(then);
    return button;
  };
  const end = placeAt(story.log, turn) + 1;
  const entries = story.log.slice(Math.max(0, end - MAX_ENTRIES), end).reverse();
  fill("log", entries.map(show), "Nothing has been chosen, planned or halted yet.");
}
