// Shows the board that Python describes, and reports clicks and keys. It knows no rules.
// board_widget.py supplies FACES and STYLE.

const ACTIONS = { " ": "open", f: "flag", u: "undo", n: "new" };
const CASCADE_MS = 900;
const CELL_MS = 35;

function render({ model, el }) {
  const message = make("div", { role: "status" });
  const scroller = make("div", { class: "scroller" });
  const keys = make("div", { class: "keys" }, model.get("state").keys);
  const host = el.appendChild(make("div", { class: "sw-board" }));
  const root = host.attachShadow({ mode: "open" });
  root.append(make("style", {}, STYLE), make("div", { class: "paper" }, message, scroller, keys));
  let sheet, shape, frame;
  host.takeKeys = () => sheet.focus(sheet.cursor, { preventScroll: true });

  function send(action, cell, event) {
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab opens its own menu on a right-click
    sheet.focus(cell);
    if (!event.repeat) model.send({ action, row: cell.r, col: cell.c });
  }

  function paint(animate) {
    const state = model.get("state");
    const rows = state.rows.map((row) => [...row]);
    if (shape !== `${rows.length} ${rows[0].length}`) {
      const hadFocus = root.activeElement;
      shape = `${rows.length} ${rows[0].length}`;
      sheet = new GridSheet(state.name, rows, FACES, (cell, event) => send("open", cell, event));
      scroller.replaceChildren(sheet.node);
      if (hadFocus) host.takeKeys();
    }
    message.textContent = state.message;
    message.className = state.error ? "sw-message error" : "sw-message";
    const [names, letters, marks] = [[...sheet.cells.keys()], rows.flat(), {}];
    for (const at in state.marks) (marks[state.marks[at]] ??= []).push(names[at]);
    for (const at in state.turns) marks[`turn ${state.turns[at]}`] = [names[at]];
    cancelAnimationFrame(frame);
    sheet.cells.forEach((cell) => cell.classList.toggle("covered", false));
    sheet.paint(new Map(names.map((name, at) => [name, letters[at]])), marks);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (animate && !calm && state.order.length > 1) cascade(state.order.map((at) => sheet.cells.get(names[at])));
  }

  // The cells are already open. Only their covers come off in order, so play never has to wait.
  function cascade(cells) {
    cells.forEach((cell) => cell.classList.add("covered"));
    const [start, length] = [performance.now(), Math.min(CASCADE_MS, CELL_MS * cells.length)];
    let done = 0;
    (function uncover() {
      const due = Math.min(cells.length, 1 + (cells.length * (performance.now() - start)) / length);
      while (done < Math.floor(due)) cells[done++].classList.remove("covered");
      if (done < cells.length) frame = requestAnimationFrame(uncover);
    })();
  }

  scroller.addEventListener("contextmenu", (event) => event.target.matches(".cell") && send("flag", event.target, event));
  scroller.onkeydown = (event) => {
    const action = ACTIONS[event.key.toLowerCase()];
    if (keepKey(event) && action && event.target.matches(".cell")) send(action, event.target, event);
  };
  model.on("change:state", () => paint(true));
  paint(false);
  return () => cancelAnimationFrame(frame);
}

export default { render };
