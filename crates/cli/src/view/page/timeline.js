// Draws an agent's runs and scores against time, on one canvas.

const AXIS = 20;
const LANE = 22;
const MAX_LANES = 10;
const CHART = 96;
const GUTTER = 34;
const PALETTE = ["#3f8fe0", "#e8743b", "#a06bdb", "#19a9a0", "#d9549b", "#9aa020", "#8a7a6a", "#d4a017"];

const optionColour = (score) => PALETTE[score.place % PALETTE.length];
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Puts each run in the first free lane below its parent's. */
function layOut(story) {
  const [spans, spanOf, lastOf] = [[], new Map(), new Map()];
  for (const run of story.runs) {
    const [last, end] = [lastOf.get(run.node), run.end ?? story.turns.length - 1];
    const isInstant = run.end === run.turn;
    // A condition that gives one answer turn after turn is one bar.
    if (isInstant && last?.isInstant && last.status === run.status && last.end >= run.turn - 1) {
      last.end = end;
    } else {
      const { node, turn, status = "Running", reason } = run;
      lastOf.set(node, { node, turn, end, status, reason, isInstant, parent: spanOf.get(run.parent) });
      spans.push(lastOf.get(node));
    }
    spanOf.set(run, lastOf.get(run.node));
  }
  const lanes = [];
  for (const span of spans) {
    span.lane = span.parent ? span.parent.lane + 1 : 0;
    while (span.lane < MAX_LANES && lanes[span.lane]?.at(-1).end > span.turn) span.lane++;
    if (span.lane < MAX_LANES) (lanes[span.lane] ??= []).push(span);
  }
  return lanes;
}

class Timeline {
  /** The turns in view: `width` of them from `first`. */
  first = 0;
  width = 200;

  constructor(canvas) {
    this.canvas = canvas;
  }

  show(story) {
    this.story = story;
    this.lanes = layOut(story);
  }

  /** Zooms by `factor`, keeping the turn `fixed` where it is. */
  zoom(factor, fixed) {
    const width = Math.min(Math.max(10, this.width * factor), this.story.turns.length);
    this.first = fixed - ((fixed - this.first) * width) / this.width;
    this.width = width;
  }

  /** Scrolls, if it must, to bring `turn` into view. */
  follow(turn) {
    const count = this.story.turns.length;
    this.width = Math.min(Math.max(10, this.width), count);
    const isFar = turn < this.first - this.width / 10 || turn > this.first + this.width * 1.1;
    if (isFar) this.first = turn - this.width / 2;
    this.first = clamp(this.first, turn + 1 - this.width, turn);
    this.first = clamp(this.first, 0, count - this.width);
  }

  x(turn) {
    return GUTTER + ((turn + 0.5 - this.first) / this.width) * (this.canvas.clientWidth - GUTTER);
  }

  turnAt(x) {
    return this.first - 0.5 + ((x - GUTTER) / (this.canvas.clientWidth - GUTTER)) * this.width;
  }

  /** Words for the run under a point. */
  describe(x, y) {
    const turn = this.turnAt(x);
    const span = latest(this.lanes[Math.floor((y - AXIS) / LANE)] ?? [], turn + 0.5);
    if (!span || span.end < turn - 0.5) return "";
    const [from, to] = [span.turn, span.end].map((turn) => this.story.turns[turn].frame);
    const reason = span.reason ? `: ${span.reason}` : "";
    return `${span.node.label}\nframes ${from} to ${to}\n${span.status}${reason}`;
  }

  draw(turn, deciders) {
    const { canvas } = this;
    const chartTop = AXIS + this.lanes.length * LANE + 12;
    const height = chartTop + (this.story.options.size > 0 ? CHART + 8 : 0);
    canvas.style.height = `${height}px`;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = height * devicePixelRatio;

    const style = getComputedStyle(canvas);
    this.colour = (name) => style.getPropertyValue(`--${name}`) || style.getPropertyValue("--muted");
    const pen = (this.pen = canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";

    this.#drawAxis(height);
    this.lanes.forEach((lane, place) => this.#drawLane(lane, AXIS + place * LANE));
    this.#drawScores(deciders, chartTop);
    pen.fillStyle = this.colour("text");
    pen.fillRect(this.x(turn) - 1, AXIS - 6, 2, height);
  }

  /** Those of `items` that may reach into the view. */
  #inView(items) {
    const from = Math.max(0, placeAt(items, this.first - 1));
    return items.slice(from, placeAt(items, this.first + this.width) + 1);
  }

  #drawAxis(height) {
    const { pen, story } = this;
    const least = (this.width * 80) / this.canvas.clientWidth;
    const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
    const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= least);
    const last = Math.min(story.turns.length, this.first + this.width);
    for (let turn = Math.ceil(this.first / step) * step; turn < last; turn += step) {
      pen.fillStyle = this.colour("line");
      pen.fillRect(Math.round(this.x(turn)), 2, 1, height);
      pen.fillStyle = this.colour("muted");
      pen.fillText(story.turns[turn].frame, this.x(turn) + 4, 8);
    }
  }

  #drawLane(lane, top) {
    const { pen } = this;
    let drawnTo = -1;
    for (const span of this.#inView(lane)) {
      const [left, right] = [Math.max(GUTTER, this.x(span.turn)), this.x(span.end)];
      // Zoomed far out, thousands of runs share a pixel.
      if (right < GUTTER || right < drawnTo + 0.5) continue;
      drawnTo = right;
      const width = Math.max(2, right - left - 1);
      pen.fillStyle = this.colour(span.status);
      pen.globalAlpha = 0.24;
      pen.fillRect(left, top, width, LANE - 3);
      pen.globalAlpha = 1;
      pen.fillRect(left + width - 2, top, 2, LANE - 3);
      if (width < 24) continue;
      pen.save();
      pen.beginPath();
      pen.rect(left, top, width - 4, LANE);
      pen.clip();
      pen.fillStyle = this.colour("text");
      pen.fillText(span.node.label, left + 5, top + LANE / 2 - 1);
      pen.restore();
    }
  }

  #drawScores(deciders, top) {
    const { pen } = this;
    const lines = [];
    let [low, high] = [0, 1];
    for (const { decisions } of deciders) {
      const [shown, lineOf] = [this.#inView(decisions), new Map()];
      const end = Math.min(this.first + this.width, this.story.turns.length - 1);
      shown.forEach(({ turn, scores }, place) => {
        const [from, to] = [turn, shown[place + 1]?.turn ?? end].map((turn) => Math.max(GUTTER, this.x(turn)));
        for (const score of scores.filter(({ value }) => Number.isFinite(value))) {
          [low, high] = [Math.min(low, score.value), Math.max(high, score.value)];
          entry(lineOf, score.place, () => []).push({ from, to, score });
        }
      });
      for (const line of lineOf.values()) lines.push(line);
    }
    if (lines.length === 0) return;

    const y = (value) => top + (CHART * (high - value)) / (high - low);
    for (const value of [low, high]) {
      pen.fillStyle = this.colour("line");
      pen.fillRect(GUTTER, y(value), this.canvas.clientWidth, 1);
      pen.fillStyle = this.colour("muted");
      pen.fillText(Number(value.toPrecision(2)), 0, y(value), GUTTER - 4);
    }
    pen.lineWidth = 1.75;
    for (const line of lines) {
      pen.strokeStyle = optionColour(line[0].score);
      pen.beginPath();
      line.forEach(({ from, to, score }, place) => {
        // A score stands until the next decision. An option that was not scored leaves a gap.
        if (line[place - 1]?.to === from) pen.lineTo(from, y(score.value));
        else pen.moveTo(from, y(score.value));
        pen.lineTo(to, y(score.value));
      });
      pen.stroke();
    }
  }
}
