// A grid or a graph on paper, for the player and for the boards that you click.

// Strings among the children become text, never markup.
function make(tag, attributes, ...children) {
  const isSvg = ["svg", "path", "circle", "text"].includes(tag);
  const node = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const name in attributes) node.setAttribute(name, attributes[name]);
  node.append(...children);
  return node;
}

function paintCell(node, face, marks) {
  const kind = face.raised ? "raised" : face.ink === "#ffffff" ? "dark" : "";
  node.className = `cell ${face.symbol} ${kind} ${marks.join(" ")}`;
  node.style.cssText = `--fill:${face.fill};--edge:${face.edge};--letters:${face.text.length || 1};color:${face.ink}`;
  node.replaceChildren(face.text, ...marks.map((mark) => make("i", { class: mark, "data-number": mark.split(" ")[1] ?? "" })));
  return node;
}

const cellName = (row, col) => `(${row}, ${col})`;
const valuesOf = (rows) => new Map(rows.flatMap((row, r) => row.map((value, c) => [cellName(r, c), value])));

const MOVES = {
  ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
  PageUp: [-Infinity, 0], PageDown: [Infinity, 0], Home: [0, -Infinity], End: [0, Infinity],
};

// The cells or nodes of a picture by name, with their marks and the links of a forest.
class Sheet {
  constructor(faces) {
    Object.assign(this, { faces, cells: new Map(), links: make("path") });
  }

  // `marks` maps a mark's name to its cells. Only the cells that look different are touched.
  paint(values, marks = {}, forest = new Map()) {
    const marksOf = new Map();
    const mark = (cell, name) => marksOf.set(cell, [...(marksOf.get(cell) ?? []), name]);
    for (const name in marks) new Set(marks[name]).forEach((cell) => mark(cell, name));
    let path = "";
    forest.forEach((parent, cell) => {
      const [from, to] = [this.cells.get(cell), this.cells.get(parent)];
      // Links go as their cells open, to leave the result readable.
      if (!from || !to || this.faces[values.get(cell) ?? 0].name === "blank") return;
      mark(cell, from === to ? "root" : "child");
      if (from !== to) path += this.linkPath(from, to);
    });
    if (path !== this.path) {
      this.links.setAttribute("d", (this.path = path));
      this.links.style.strokeWidth = Math.min(1.5, 7 / Math.sqrt(forest.size + 1)); // thinner in a crowd
    }
    this.cells.forEach((node, cell) => {
      const [value, names = [], parent] = [values.get(cell) ?? 0, marksOf.get(cell), forest.get(cell)];
      const key = `${value} ${names} ${parent}`;
      if (node.key === key) return;
      node.key = key;
      const said = [this.faces[value].name, ...names.map((name) => (name === "child" ? `under ${parent}` : name))];
      paintCell(node, this.faces[value], names).ariaLabel = `${this.nameOf(cell, node)}: ${said.filter(Boolean).join(", ") || "no mark"}`;
    });
  }
}

class GridSheet extends Sheet {
  constructor(name, shape, faces, onPick) {
    super(faces);
    const [rows, cols] = [shape.length, Math.max(...shape.map((row) => row.length))];
    const longest = Math.max(rows, cols);
    const every = longest <= 16 ? 1 : longest <= 50 ? 5 : 10;
    const axis = (n) => make("span", { class: "axis", "aria-hidden": true }, n % every === 0 ? n : "");
    const grid = make("div", { role: "grid", "aria-label": name });
    for (let r = 0; r < rows; r++) {
      const row = grid.appendChild(make("div", { role: "row", class: "row" }, axis(r)));
      for (let c = 0; c < cols; c++) {
        const node = row.appendChild(make("div", { role: "gridcell", tabindex: -1 }));
        this.cells.set(cellName(r, c), Object.assign(node, { r, c }));
      }
    }
    const heading = make("div", { class: "row" }, axis(), ...Array.from({ length: cols }, (_, c) => axis(c)));
    const over = make("svg", { class: "links", viewBox: `-.5 -.5 ${cols} ${rows}`, "aria-hidden": true }, this.links);
    this.node = make("div", { class: "grid", style: `--rows:${rows};--cols:${cols}` }, heading, grid, over);
    this.cursor = this.cells.get(cellName(0, 0));
    this.cursor?.setAttribute("tabindex", 0);

    grid.addEventListener("click", (event) => event.target.matches(".cell") && onPick(event.target, event));
    grid.onkeydown = (event) => {
      const [from, move] = [event.target, MOVES[event.key]];
      if (!(move || event.key === "Enter") || !keepKey(event)) return;
      event.preventDefault();
      if (!move) return onPick(from, event);
      const within = (value, count) => Math.max(0, Math.min(count - 1, value));
      this.focus(this.cells.get(cellName(within(from.r + move[0], rows), within(from.c + move[1], cols))));
    };
  }

  // Only one cell at a time can be reached with Tab.
  focus(node, options) {
    this.cursor.tabIndex = -1;
    this.cursor = Object.assign(node, { tabIndex: 0 });
    node.focus(options);
  }

  nameOf(cell, { r, c }) {
    return `row ${r}, column ${c}`;
  }

  linkPath(from, to) {
    const part = 1 - 0.24 / Math.hypot(to.c - from.c, to.r - from.r);
    return `M${from.c} ${from.r}l${(to.c - from.c) * part} ${(to.r - from.r) * part}`;
  }
}

// Python has laid it out. A node is a round cell, on top of an SVG of the edges.
class GraphSheet extends Sheet {
  constructor({ width, height, radius, nodes, edges, costs, links, said }, faces, onPick) {
    super(faces);
    Object.assign(this, { paths: links, values: new Map(nodes) });
    const lines = [make("path", { class: "edges", d: edges }), this.links, ...costs.map(([cost, x, y]) => make("text", { x, y }, cost))];
    const places = nodes.map(([name, , x, y]) => {
      const node = Object.assign(make("div", { role: "img" }), { name, onclick: () => onPick(name) });
      this.cells.set(name, node);
      return make("div", { class: "node", style: `left:${(100 * x) / width}%;top:${(100 * y) / height}%` }, node);
    });
    const style = `--width:${width};--height:${height};--radius:${radius}`;
    const under = make("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, ...lines);
    this.node = make("div", { class: "graph", role: "group", "aria-label": said, style }, under, ...places);
  }

  nameOf(node) {
    return `node ${node}`;
  }

  linkPath(from, to) {
    return this.paths[`${from.name}\t${to.name}`];
  }
}
