// Shows the board that Python describes, and reports clicks and keys. It knows no rules.
// board_widget.py supplies FACES and STYLE.

const ACTIONS = { " ": "open", f: "flag", u: "undo", n: "new" };
const CASCADE_MS = 900;
const CELL_MS = 35;
const COVER = { backgroundColor: "var(--sw-hidden)", color: "transparent" };

function render({ model, el }) {
  const message = make("div", { role: "status" });
  const scroller = make("div", { class: "scroller" });
  const keys = make("div", { class: "keys" }, model.get("state").keys);
  const host = el.appendChild(make("div", { class: "sw-board" }));
  const root = host.attachShadow({ mode: "open" });
  root.append(make("style", {}, STYLE), make("div", { class: "paper" }, message, scroller, keys));
  let sheet, shape;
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
    sheet.paint(valuesOf(rows), state.marks);
    if (!animate || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    // The cells are already open. Only their covers come off in order, so play never has to wait.
    const pause = Math.min(CELL_MS, CASCADE_MS / state.order.length);
    state.order.forEach(([r, c], turn) => sheet.cells.get(cellName(r, c)).animate([COVER, COVER], turn * pause));
  }

  scroller.addEventListener("contextmenu", (event) => event.target.matches(".cell") && send("flag", event.target, event));
  scroller.onkeydown = (event) => {
    const action = ACTIONS[event.key.toLowerCase()];
    if (keepKey(event) && action && event.target.matches(".cell")) send(action, event.target, event);
  };
  model.on("change:state", () => paint(true));
  paint(false);
}

export default { render };
