// Ties the controls to one agent and one turn.

const byId = (id) => document.getElementById(id);
const trace = JSON.parse(byId("trace").textContent);
const names = trace.agents.map((agent) => trace.texts[agent.name]);
const timeline = new Timeline(byId("timeline"));
let story;
let turn = 0;

function goTo(wanted) {
  turn = clamp(Math.round(wanted), 0, story.turns.length - 1);
  byId("frame").value = story.turns[turn].frame;
  byId("scrubber").value = turn;

  const visible = visibleNodes(story, turn);
  const active = visible.filter(({ isActive }) => isActive).map(({ node }) => node);
  showTree(visible, turn);
  showPlans(story, active, turn);
  showScores(story, active, turn);
  showState(story, turn);
  showLog(story, turn, goTo);
  timeline.follow(turn);
  timeline.draw(turn, active);
  remember();
}

/** Shows another agent in the same frame. */
function pick(wanted, frame = story.turns[turn].frame) {
  const place = clamp(wanted, 0, names.length - 1);
  story = new Story(trace.agents[place].events, trace.texts);
  byId("agent").selectedIndex = place;
  byId("scrubber").max = story.turns.length - 1;
  byId("extent").textContent = `frames ${story.turns[0].frame} to ${story.turns.at(-1).frame}`;
  document.body.classList.toggle("plans", story.hasPlans);
  document.body.classList.toggle("scores", story.options.size > 0);
  timeline.show(story);
  goTo(story.turnOf(frame));
}

let pendingAddress;

/** Keeps the place in the address, for a reload or a bug report. Browsers ration such changes. */
function remember() {
  const place = new URLSearchParams({ agent: names[byId("agent").selectedIndex], frame: story.turns[turn].frame });
  clearTimeout(pendingAddress);
  pendingAddress = setTimeout(() => history.replaceState(null, "", `#${place}`), 200);
}

function recall() {
  const place = new URLSearchParams(location.hash.slice(1));
  pick(names.indexOf(place.get("agent")), Number(place.get("frame")) || 0);
}

const previousChange = () => goTo(latest(story.changes, turn - 1)?.turn ?? 0);
const nextChange = () => goTo(story.changes[placeAt(story.changes, turn) + 1]?.turn ?? Infinity);

function zoom(factor) {
  timeline.zoom(factor, turn);
  goTo(turn);
}

const KEYS = {
  ArrowLeft: (event) => (event.shiftKey ? previousChange() : goTo(turn - 1)),
  ArrowRight: (event) => (event.shiftKey ? nextChange() : goTo(turn + 1)),
  ArrowUp: () => pick(byId("agent").selectedIndex - 1),
  ArrowDown: () => pick(byId("agent").selectedIndex + 1),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  "+": () => zoom(1 / 1.5),
  "=": () => zoom(1 / 1.5),
  "-": () => zoom(1.5),
};

function listen() {
  byId("agent").onchange = ({ target }) => pick(target.selectedIndex);
  byId("frame").onchange = ({ target }) => goTo(target.value ? story.turnOf(target.valueAsNumber) : turn);
  byId("scrubber").oninput = ({ target }) => goTo(target.valueAsNumber);
  byId("previous").onclick = () => goTo(turn - 1);
  byId("next").onclick = () => goTo(turn + 1);
  byId("previous-change").onclick = previousChange;
  byId("next-change").onclick = nextChange;

  const canvas = byId("timeline");
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    goTo(timeline.turnAt(event.offsetX));
  };
  canvas.onpointermove = ({ pointerId, offsetX, offsetY }) => {
    if (canvas.hasPointerCapture(pointerId)) goTo(timeline.turnAt(offsetX));
    else canvas.title = timeline.describe(offsetX, offsetY);
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(1.2 ** Math.sign(event.deltaY));
  };

  onkeydown = (event) => {
    const isForOthers = event.ctrlKey || event.metaKey || event.altKey || event.target === byId("frame");
    if (isForOthers || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    KEYS[event.key](event);
  };
  onhashchange = recall;
  onresize = matchMedia("(prefers-color-scheme: dark)").onchange = () => goTo(turn);
}

document.title = `${trace.name} · Gumption`;
byId("name").textContent = trace.name;
const warnings = [
  trace.isCutShort && "This trace was cut short, as by a crash. All that was written is shown.",
  names.length === 0 && "It has no frames.",
].filter((warning) => warning);
byId("warning").textContent = warnings.join(" ");
byId("warning").hidden = warnings.length === 0;
if (names.length > 0) {
  for (const name of names) byId("agent").add(new Option(name));
  listen();
  recall();
}
