// Draws the board that Python describes, and reports clicks and keys. It knows no rules.

const NAMES = { E: "hidden", B: "blank", X: "mine", F: "flag", M: "hidden mine" };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ACTIONS = { Enter: "open", " ": "open", f: "flag", u: "undo", n: "new" };
const CASCADE_MS = 900;
const CELL_MS = 35;

function element(tag, className, attributes = {}) {
  const node = document.createElement(tag);
  node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function number(value, every) {
  const node = element("span", "sw-axis", { "aria-hidden": "true" });
  node.textContent = value !== null && value % every === 0 ? value : "";
  return node;
}

function render({ model, el }) {
  const sheet = element("div", "sw-sheet");
  const message = element("div", "sw-message", { role: "status" });
  const scroller = element("div", "sw-scroller");
  const keys = element("div", "sw-keys");
  sheet.append(message, scroller, keys);
  el.classList.add("sw-board");
  el.append(sheet);

  let buttons = [];
  let [rows, cols, focused, frame] = [0, 0, 0, 0];

  function build(state) {
    const hadFocus = sheet.contains(document.activeElement);
    [rows, cols, buttons] = [state.rows.length, state.rows[0].length, []];
    const longest = Math.max(rows, cols);
    const size = longest <= 7 ? 40 : longest <= 12 ? 32 : longest <= 30 ? 25 : 17;
    const every = size < 20 ? 5 : 1;
    sheet.style.setProperty("--sw-roomy", `${size}px`);
    sheet.style.setProperty("--sw-cols", cols);
    const heading = element("div", "sw-row sw-heading");
    heading.append(number(null, every));
    for (let c = 0; c < cols; c++) heading.append(number(c, every));
    const grid = element("div", "sw-grid", { role: "grid", "aria-label": state.name });
    for (let r = 0; r < rows; r++) {
      const row = element("div", "sw-row", { role: "row" });
      row.append(number(r, every));
      for (let c = 0; c < cols; c++) {
        const cell = element("div", "sw-slot", { role: "gridcell" });
        const button = element("button", "sw-cell", { type: "button", tabindex: -1 });
        button.dataset.index = buttons.length;
        buttons.push(button);
        cell.append(button);
        row.append(cell);
      }
      grid.append(row);
    }
    scroller.replaceChildren(heading, grid);
    focused = 0;
    buttons[0].tabIndex = 0;
    if (hadFocus) buttons[0].focus({ preventScroll: true });
  }

  function paint(animate) {
    const state = model.get("state");
    if (state.rows.length !== rows || state.rows[0].length !== cols) build(state);
    message.textContent = state.message;
    message.classList.toggle("sw-error", state.error);
    keys.textContent = state.keys;
    buttons.forEach((button, index) => {
      const [r, c] = [Math.floor(index / cols), index % cols];
      const letter = state.rows[r][c];
      const [mark, turn] = [state.marks[index] ?? "", state.turns[index] ?? ""];
      const name = (NAMES[letter] ?? letter) + (mark && `, ${mark}`) + (turn && `, turn ${turn}`);
      const label = `row ${r}, column ${c}: ${name}`;
      button.classList.remove("sw-covered");
      if (button.getAttribute("aria-label") === label) return;
      button.setAttribute("aria-label", label);
      Object.assign(button.dataset, { letter, mark, turn });
      button.textContent = letter in NAMES ? "" : letter;
    });
    cancelAnimationFrame(frame);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (animate && !calm && state.order.length > 1) cascade(state.order.map((i) => buttons[i]));
  }

  // The cells are already open. Only their covers come off in order, so play never has to wait.
  function cascade(cells) {
    cells.forEach((cell) => cell.classList.add("sw-covered"));
    const [start, length] = [performance.now(), Math.min(CASCADE_MS, CELL_MS * cells.length)];
    let done = 0;
    (function uncover() {
      const due = Math.min(cells.length, 1 + (cells.length * (performance.now() - start)) / length);
      while (done < Math.floor(due)) cells[done++].classList.remove("sw-covered");
      if (done < cells.length) frame = requestAnimationFrame(uncover);
    })();
  }

  function focus(index) {
    buttons[focused].tabIndex = -1;
    focused = index;
    buttons[index].tabIndex = 0;
    buttons[index].focus();
  }

  function send(action) {
    model.send({ action, row: Math.floor(focused / cols), col: focused % cols });
  }

  function onPointer(action) {
    return (event) => {
      const button = event.target.closest(".sw-cell");
      if (!button) return;
      event.preventDefault();
      event.stopPropagation(); // or JupyterLab opens its own menu
      focus(Number(button.dataset.index));
      send(action);
    };
  }

  function onKey(event) {
    if (!keepKey(event) || !event.target.dataset.index) return;
    focus(Number(event.target.dataset.index));
    const [r, c] = [Math.floor(focused / cols), focused % cols];
    const jumps = { Home: [0, -c], End: [0, cols], PageUp: [-r, 0], PageDown: [rows, 0] };
    const move = ARROWS[event.key] ?? jumps[event.key];
    const action = ACTIONS[event.key] ?? ACTIONS[event.key.toLowerCase()];
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    if (move) focus(within(r + move[0], rows) * cols + within(c + move[1], cols));
    if (action && !event.repeat) send(action);
    if (move || action) event.preventDefault();
  }

  scroller.addEventListener("click", onPointer("open"));
  scroller.addEventListener("contextmenu", onPointer("flag"));
  scroller.addEventListener("keydown", onKey);
  model.on("change:state", () => paint(true));
  paint(false);
  return () => cancelAnimationFrame(frame);
}

export default { render };
