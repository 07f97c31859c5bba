// Turns one agent's events into what the page shows.
//
// Time is counted in turns: an agent's `frame` events, in the order of the file. So an agent that
// skips frames, or a game that rolls back and runs them again, needs nothing special.

/** The place of the last of `items`, which are in order of turn, at or before `turn`, or -1. */
function placeAt(items, turn) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].turn <= turn) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const latest = (items, turn) => items[placeAt(items, turn)];

/** The entry of `map` for `key`, made on first use. */
function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

/** One place in the agent's tree: a child with some label, at some index of its parent. */
class Node {
  children = new Map();
  /** For each index, which child has held it since when. */
  slots = new Map();
  /** Each start, as `{turn, end, status, reason}`. A run that never ends has no `end`. */
  runs = [];
  runningChildren = new Set();
  plans = [];
  decisions = [];

  constructor(parent, index, label) {
    Object.assign(this, { parent, index, label, depth: parent ? parent.depth + 1 : -1 });
  }

  /** Whether it is a runner or a decider, which has one child at a time. */
  get chooses() {
    return this.plans.length > 0 || this.decisions.length > 0;
  }
}

/** How a run stands at the end of `turn`. */
const statusAt = (run, turn) => (run.end <= turn ? run.status : "Running");

/** All that one agent did. Each method named after an event takes note of one. */
class Story {
  top = new Node();
  /** Each as `{frame, called}`, with the nodes that were ticked or halted in it. */
  turns = [];
  runs = [];
  /** For each field, its values as `{turn, value}`. */
  fields = new Map();
  /** What deserves a line in words, as `{turn, status, text}`. */
  log = [];
  /** For each option, its place in the order of first appearance. */
  options = new Map();
  hasPlans = false;

  /** The open calls, outermost first. `reason` is why the node is halting its children. */
  #calls = [];
  #texts;

  constructor(events, texts) {
    this.#texts = texts;
    for (const event of events) {
      const [kind, details] = typeof event === "string" ? [event] : Object.entries(event)[0];
      this[kind](details);
    }
    this.#abandonCalls();
    const lasting = this.runs.filter((run) => run.end !== run.turn);
    const ends = lasting.filter((run) => run.end).map((run) => ({ turn: run.end }));
    /** Where the keys for the next and previous change stop. */
    this.changes = [...this.log, ...lasting, ...ends].sort((a, b) => a.turn - b.turn);
  }

  /** The last turn in `frame`, or else in the nearest frame that the agent has. */
  turnOf(frame) {
    const gap = (turn) => Math.abs(this.turns[turn].frame - frame);
    return this.turns.reduce((best, _, turn) => (gap(turn) <= gap(best) ? turn : best), 0);
  }

  get #turn() {
    return this.turns.length - 1;
  }

  get #call() {
    return this.#calls.at(-1);
  }

  get #plan() {
    return this.#call.node.plans.at(-1);
  }

  #say(status, text) {
    const last = this.log.at(-1);
    if (last?.text === text && last.until >= this.#turn - 1) last.until = this.#turn;
    else this.log.push({ turn: this.#turn, until: this.#turn, status, text });
  }

  #end(node, status, reason) {
    if (!node.parent.runningChildren.delete(node)) return;
    Object.assign(node.runs.at(-1), { end: this.#turn, status, reason });
    this.#endChildren(node, "Unfinished");
  }

  #endChildren(node, status) {
    for (const child of node.runningChildren) this.#end(child, status);
  }

  /** Closes the calls that a crash left open. */
  #abandonCalls() {
    if (this.#calls.length < 2) return;
    this.#say("Failure", `the trace stops inside ${this.#call.node.label}`);
    this.#end(this.#calls[1].node, "Unfinished");
  }

  frame({ number }) {
    this.#abandonCalls();
    this.turns.push({ frame: number, called: new Set() });
    this.#calls = [{ node: this.top }];
  }

  enter({ index, label }) {
    const { node: parent, reason } = this.#call;
    const make = () => new Node(parent, index, this.#texts[label]);
    const node = entry(parent.children, `${index} ${label}`, make);
    const slot = entry(parent.slots, index, () => []);
    if (slot.at(-1)?.node !== node) slot.push({ turn: this.#turn, node });
    if (!parent.runningChildren.has(node)) this.#start(node);
    this.turns.at(-1).called.add(node);
    this.#calls.push({ node, cause: reason ?? this.#call.cause });
  }

  #start(node) {
    const { parent } = node;
    if (parent.chooses) this.#endChildren(parent, "Unfinished");
    const run = { node, turn: this.#turn, parent: parent.runs.at(-1) };
    node.runs.push(run);
    this.runs.push(run);
    parent.runningChildren.add(node);
    parent.plans.at(-1)?.stepRuns.set(node.index, run);
    if (parent.decisions.length > 0) this.#say("Running", `chose ${node.label}`);
  }

  exit(status) {
    const { node } = this.#calls.pop();
    // A reason covers only the halts that directly follow it.
    this.#call.reason = undefined;
    if (status !== "Running") this.#end(node, status);
  }

  halted() {
    const { node, cause } = this.#calls.pop();
    const isRoot = node.depth === 0;
    const reason = cause ?? (isRoot ? "the game halted it" : undefined);
    // Children are halted first, so the log keeps only the outermost halt of each cause.
    if (isRoot || (this.#call.reason && !this.#call.node.plans.length)) {
      this.#say("Halted", `halted ${node.label}: ${reason}`);
    }
    this.#end(node, "Halted", reason);
  }

  interrupting(reason) {
    this.#call.reason = this.#texts[reason];
  }

  scored({ option, score, remark }) {
    const call = this.#call;
    if (!call.decision) call.node.decisions.push((call.decision = { turn: this.#turn, scores: [] }));
    const label = this.#texts[option];
    const place = entry(this.options, label, () => this.options.size);
    const value = Number(String(score).replace("inf", "Infinity"));
    call.decision.scores.push({ label, place, value, remark: this.#texts[remark] });
  }

  #beginPlan(goal, failure) {
    const { node } = this.#call;
    // A step that outlives its plan is the first step of the next.
    this.#endChildren(node, "Continued");
    const before = this.#plan?.ending;
    const after = before?.turn >= node.runs.at(-1)?.turn ? before.reason : undefined;
    node.plans.push({ turn: this.#turn, goal, failure, after, rows: [], steps: 0, stepRuns: new Map() });
    this.#call.reason = undefined;
    this.hasPlans = true;
    return after;
  }

  planned(text) {
    const goal = this.#texts[text];
    this.#say("Running", `${this.#beginPlan(goal) ? "replanned" : "planned"} ${goal}`);
  }

  no_plan({ goal, reason }) {
    this.#beginPlan(this.#texts[goal], this.#texts[reason]);
    this.#say("Failure", `cannot plan ${this.#texts[goal]}: ${this.#texts[reason]}`);
  }

  task({ depth, label, method }) {
    this.#plan?.rows.push({ kind: "task", depth, label: this.#texts[label], method: this.#texts[method] });
  }

  step({ depth, label }) {
    this.#plan?.rows.push({ kind: "step", depth, label: this.#texts[label], index: this.#plan.steps++ });
  }

  rejected({ method, reason }) {
    const [rows, label] = [this.#plan?.rows ?? [], this.#texts[method]];
    const last = rows.at(-1);
    const depth = last ? last.depth + (last.kind === "task" ? 1 : 0) : 0;
    if (last?.kind === "rejected" && last.label === label) last.reason += `\n${this.#texts[reason]}`;
    else rows.push({ kind: "rejected", depth, label, reason: this.#texts[reason] });
  }

  plan_ended(text) {
    const [call, plan, reason] = [this.#call, this.#plan, this.#texts[text]];
    const isComplete = reason === "the plan is complete";
    const status = isComplete ? "Success" : call.node.runningChildren.size > 0 ? "Halted" : "Failure";
    if (plan) plan.ending = { turn: this.#turn, status, reason: call.cause ?? reason };
    // If the runner is itself being halted, whatever halts it has the better reason.
    if (call.cause) return;
    call.reason = reason;
    this.#say(status, `${plan?.goal ?? call.node.label}: ${reason}`);
  }

  field({ name, value }) {
    entry(this.fields, this.#texts[name], () => []).push({ turn: this.#turn, value: this.#texts[value] });
  }

  note(text) {
    this.#say("Note", this.#texts[text]);
  }
}
