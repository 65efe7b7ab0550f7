// The player. It shows what pages/playback.py packed, and knows no rules. player.py supplies TAG and STYLE.

const SPEEDS = { slow: 1400, normal: 600, fast: 150, fastest: 30 };
const ENDS = { queue: "front first", stack: "top last", "call stack": "top last", heap: "smallest first" };
const LEGEND = [ // each mark, its words, and the role of the track that makes it
  ["current", "current", "board"], ["waiting", "waiting", "frontier"], ["seen", "seen", "seen"],
  ["marked", "differs", "marked"], ["root", "root", "forest"], ["child", "has a parent", "forest"],
];
const KEYS = "Left and right arrows step, Space plays, Home and End jump.";
const MOST_CHIPS = 24;
const MOST_UNASKED = 3;

const count = (number) => number.toLocaleString("en");
const section = (name, title, ...body) => make("div", { class: name }, make("div", { class: "title" }, title), ...body);
const menu = (names) => make("select", {}, ...names.map((name) => make("option", {}, name)));
const list = (items) => make("ol", {}, ...items.map((item) => make("li", {}, item)));

// Both ends of a long list, since those are where a stack or a queue changes.
function chips(items) {
  const [hidden, half] = [items.length - MOST_CHIPS, MOST_CHIPS / 2];
  if (!items.length) return make("div", {}, "empty");
  return list(hidden > 1 ? [...items.slice(0, half), `… ${count(hidden)} more …`, ...items.slice(-half)] : items);
}

class Player extends HTMLElement {
  async connectedCallback() {
    if (this.started) return;
    this.started = true;
    this.data = await unpack(this.dataset.packed);
    this.modes = this.data.playbacks.map((data) => new Playback(data)).flatMap((playback) =>
      Object.entries(playback.modes).map(([name, columns]) => ({ name, playback, frames: readFrames(columns) })),
    );
    this.build();
    this.use(this.modes.find((mode) => mode.name === this.data.mode));
    this.show(this.frames.findIndex((frame) => frame.number === this.data.number));
    new ResizeObserver(() => this.followLine()).observe(this); // it may start folded or off the page
  }

  disconnectedCallback() {
    if (this.timer) this.play(false);
  }

  build() {
    const button = (name, onclick) => Object.assign(make("button", {}, name), { onclick });
    const part = (name, attributes) => (this[name] = make("div", { class: name, ...attributes }));
    this.toggle = button("Play", () => this.play(!this.timer));
    this.slider = make("input", { type: "range", min: 0, "aria-label": "Step" });
    this.slider.oninput = () => this.go(Number(this.slider.value));
    this.by = menu(this.modes.map((mode) => mode.name));
    this.by.onchange = () => this.switchTo(this.modes[this.by.selectedIndex]);
    this.speed = Object.assign(menu(Object.keys(SPEEDS)), { value: "normal" });
    this.speed.onchange = () => this.timer && this.play(true);
    const labelled = (name, select) => make("label", {}, name, Object.assign(select, { ariaLabel: name }));
    const steps = [button("Back", () => this.go(this.at - 1)), button("Forward", () => this.go(this.at + 1))];
    const menus = [labelled("Step by", this.by), labelled("Speed", this.speed)].slice(this.modes.length > 1 ? 0 : 1);
    this.box = make(
      "div",
      { class: "player", role: "group", "aria-label": `Replay of ${this.data.name}`, tabindex: -1 },
      make("div", { class: "controls" }, this.toggle, ...steps, this.slider, part("counter"), ...menus),
      part("caption", { role: "status" }),
      make(
        "div",
        { class: "body" },
        make("div", { class: "left" }, part("paper"), part("frontier")),
        make("div", { class: "right" }, part("listing", { role: "group", "aria-label": "Code", tabindex: 0 }), part("state")),
      ),
      part("switches"),
      part("extras"),
      part("notes"),
    );
    this.box.onkeydown = (event) => this.onKey(event);
    this.attachShadow({ mode: "open" }).append(make("style", {}, STYLE), this.box);
  }

  // Lay out all that depends on the playback and not on the step.
  use(mode) {
    const isNew = mode.playback !== this.playback;
    Object.assign(this, { mode, playback: mode.playback, frames: mode.frames });
    this.by.value = mode.name;
    this.slider.max = mode.frames.length - 1;
    if (!isNew) return;
    const { playback } = this;
    this.lines = playback.source.map(([number, markup], at) => {
      const code = Object.assign(make("code"), { innerHTML: markup }); // escaped by Python
      code.style.setProperty("--hang", `${Math.min(20, code.textContent.search(/\S|$/) + 2)}ch`);
      const gap = at && number !== playback.source[at - 1][0] + 1;
      return make("div", { class: gap ? "line gap" : "line" }, make("span", { class: "number" }, number), code);
    });
    this.listing.replaceChildren(...this.lines);
    this.listing.hidden = !this.lines.length;
    [this.board] = playback.having("board");
    this.sheet = playback.graph
      ? new GraphSheet(playback.graph, this.data.faces, (node) => this.jumpTo(node))
      : this.board && this.sheetFor(this.board);
    this.noun = this.board ? "cell" : "node";
    this.notes.textContent = [...this.data.notes, KEYS, this.sheet ? `Click a ${this.noun} to see the step that changed it.` : ""].join(" ");
    const isUsed = (role) => role === "board" || playback.log.some(([number]) => playback.tracks[number].role === role);
    const entry = (mark, text) => make("span", {}, paintCell(make("span"), this.data.faces[0], [mark]), text);
    const key = LEGEND.filter(([, , role]) => isUsed(role)).map(([mark, text]) => entry(mark, text));
    key.push(...Object.keys(playback.goals).map((name) => entry("marked", name)));
    this.paper.replaceChildren(...(this.sheet ? [this.sheet.node, make("div", { class: playback.graph ? "key round" : "key" }, ...key)] : []));
    this.paper.hidden = !this.sheet;
    const others = playback.tracks.filter((track) => !["board", "frontier", "marked"].includes(track.role));
    const isSearch = playback.having("frontier").length || playback.having("forest").length;
    const switches = others.map((track, n) => {
      // There may be nothing else to see.
      track.isOn ??= isSearch ? track.role === "forest" && !this.sheet : n < MOST_UNASKED;
      const box = Object.assign(make("input", { type: "checkbox" }), { checked: track.isOn });
      box.onchange = () => ((track.isOn = box.checked), this.show(this.at));
      return make("label", {}, box, track.name);
    });
    this.switches.replaceChildren(...(others.length ? ["Also show", ...switches] : []));
  }

  sheetFor(track) {
    const shape = track.form === "grid" ? track.start : this.board.start;
    const onPick = ({ r, c }, event) => {
      this.jumpTo(cellName(r, c), track);
      if (event.type === "click") this.box.focus({ preventScroll: true }); // so that the arrows step on from there
    };
    return (track.sheet ??= new GridSheet(track.name, shape, this.data.faces, onPick));
  }

  // Change the size of a step, and stay at the same moment of the run.
  switchTo(mode) {
    const now = this.frames[this.at];
    // Between a game's operations and its code, that moment is the start of the operation.
    const at =
      mode.playback === this.playback
        ? mode.frames.findLastIndex((frame) => frame.time <= now.time && frame.done <= now.done)
        : mode.frames.findIndex((frame) => frame.operation >= now.operation);
    this.use(mode);
    this.go(this.at && (at < 0 ? Infinity : at));
  }

  // The next change to this cell, or after the last one, the first.
  jumpTo(cell, track) {
    const changes = this.playback.changesOf(cell, track);
    const change = changes.find((at) => at >= this.playback.done) ?? changes[0];
    const at = this.frames.findIndex((frame) => frame.done > change);
    this.go(at < 0 ? this.at : at);
    if (at < 0) this.caption.textContent = `No step changes ${cell}.`;
  }

  go(at) {
    this.play(false);
    this.show(at);
  }

  play(isOn) {
    clearInterval(this.timer);
    const isOver = () => this.at === this.frames.length - 1;
    if (isOn && isOver()) this.show(0);
    const tick = () => (this.show(this.at + 1), isOver() && this.play(false));
    this.timer = isOn && setInterval(tick, SPEEDS[this.speed.value]);
    this.toggle.textContent = isOn ? "Pause" : "Play";
    this.caption.ariaLive = isOn ? "off" : "polite"; // speech cannot keep up with play
  }

  onKey(event) {
    if (!keepKey(event) || event.target.matches("select, .listing")) return;
    const to = { ArrowLeft: this.at - 1, ArrowRight: this.at + 1, Home: 0, End: Infinity }[event.key];
    if (to !== undefined) this.go(to);
    else if (event.key === " " && !event.target.matches("button, [type=checkbox]")) this.play(!this.timer);
    else return;
    event.preventDefault();
  }

  show(at) {
    const { playback, frames } = this;
    this.at = this.slider.value = Math.max(0, Math.min(frames.length - 1, at));
    const frame = frames[this.at];
    playback.wind(frame.done);
    this.counter.textContent = this.slider.ariaValueText = `${count(frame.number)} of ${count(frames.at(-1).number)}`;
    this.caption.textContent = frame.caption;

    const places = (role) => playback.items(role).map(placeOf);
    const [waiting, [forest]] = [playback.items("frontier"), playback.having("forest")];
    const marked = [...places("marked"), ...Object.values(playback.goals)];
    const marks = { current: [frame.cell], waiting: places("frontier"), seen: places("seen"), marked };
    this.sheet?.paint(this.sheet.values ?? this.board.now, marks, forest?.isPlaced ? forest.now : undefined);
    const [frontier] = playback.having("frontier");
    if (frontier) {
      // Where the items are not known to be cells or nodes, they are only called items.
      const noun = frontier.isPlaced ? this.noun : playback.kind === "call stack" ? "call" : "item";
      const size = `${count(waiting.length)} ${noun}${waiting.length === 1 ? "" : "s"} in the ${playback.kind}`;
      const title = [size, ENDS[playback.kind]].filter(Boolean).join(", ");
      this.frontier.replaceChildren(section("waiting", title, chips(waiting.map(labelOf))));
    } else this.frontier.replaceChildren();
    this.state.replaceChildren(...this.describe(frame));
    const extras = playback.tracks.filter((track) => track.isOn).map((track) => this.extra(track, frame));
    if (extras.some((node, n) => node !== this.extras.children[n]) || extras.length !== this.extras.children.length) {
      this.extras.replaceChildren(...extras);
    }

    this.running?.removeAttribute("aria-current");
    this.running = this.lines[frame.line];
    this.running?.setAttribute("aria-current", "step");
    this.followLine();
  }

  followLine() {
    const { running, listing } = this;
    const top = running?.offsetTop - listing.scrollTop;
    if (top < 0 || top + running?.offsetHeight > listing.clientHeight) listing.scrollTop += top - listing.clientHeight / 3;
  }

  describe(frame) {
    const before = this.frames[this.at - 1];
    const isSameCall = before?.depth === frame.depth && this.playback.isCode;
    const variables = Object.entries(frame.variables).map(([name, value]) => {
      const changed = isSameCall && before.variables[name] !== value;
      const parts = [make("b", {}, name), this.playback.isCode ? " = " : " ", value];
      return changed ? make("mark", {}, make("span", { role: "img", "aria-label": "just changed" }, "▸"), ...parts) : make("span", {}, ...parts);
    });
    const below = frame.depth - frame.calls.length;
    const calls = [...(below > 0 ? [`${count(below)} more …`] : []), ...frame.calls];
    const printed = [...this.playback.printed].slice(0, frame.printed).join("").trimEnd().split("\n").slice(-6).join("\n");
    return [
      calls.length > 1 && section("calls", "Open calls, the latest last", list(calls)),
      variables.length && section("variables", this.playback.isCode ? "Variables" : "", list(variables)),
      printed && section("printed", "Printed", make("pre", {}, printed)),
    ].filter(Boolean);
  }

  // A grid, a table or a collection that was switched on by its name.
  extra(track, frame) {
    const { form, role, now } = track;
    const body = (track.node ??= section("extra", track.name, make("div"))).lastChild;
    const isOnBoard = this.board && role !== "forest" && form === "table" && [...now.keys()].every((cell) => this.sheet.cells.has(cell));
    if (form === "grid" || isOnBoard) {
      const sheet = this.sheetFor(track);
      sheet.paint(now, { current: [frame.cell] });
      if (body.firstChild !== sheet.node) body.replaceChildren(sheet.node);
    } else {
      const entry = ([cell, value]) => `${cell}: ${role === "forest" ? value : this.data.faces[value].name}`;
      body.replaceChildren(chips(form === "collection" ? now.map(labelOf) : [...now].map(entry)));
    }
    body.className = body.firstChild === track.sheet?.node ? "paper" : "";
    return track.node;
  }
}

customElements.define(TAG, Player);
