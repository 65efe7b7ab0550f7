// The data that pages/playback.py packs: unpacking it, and winding it to any moment.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const FIELDS = ["caption", "cell", "variables", "calls", "number", "done", "line", "operation", "time", "depth", "printed"];

function readFrames(columns) {
  let before;
  return columns[0].map((_, at) => {
    const frame = Object.fromEntries(FIELDS.map((name, field) => [name, columns[field][at]]));
    for (const name of FIELDS.slice(4)) frame[name] += before?.[name] ?? 0; // they come as differences
    return (before = frame);
  });
}

// An item of a collection is its cell or node, and then, if the code holds more, a tab and all of it.
const placeOf = (item) => item.split("\t")[0];
const labelOf = (item) => item.split("\t").at(-1);

// A collection's state is a list of cells. A grid's or a table's is a map from cell to value.
class Playback {
  constructor(data) {
    Object.assign(this, data);
    this.rewind();
  }

  rewind() {
    this.done = 0;
    for (const track of this.tracks) track.now = track.form === "collection" ? [] : valuesOf(track.start);
  }

  having(role) {
    return this.tracks.filter((track) => track.role === role);
  }

  items(role) {
    return this.having(role).flatMap((track) => track.now);
  }

  wind(done) {
    if (done < this.done) this.rewind();
    for (; this.done < done; this.done++) this.change(...this.log[this.done]);
  }

  change(number, where, value, removed = Infinity) {
    const track = this.tracks[number];
    if (track.form !== "collection") return value === null ? track.now.delete(where) : track.now.set(where, value);
    const after = track.now.splice(where).slice(removed);
    for (const item of [...value, ...after]) track.now.push(item);
  }

  // Where in the log `track` changes this cell. If it never does, where anything takes the cell in.
  changesOf(cell, track) {
    const find = (test) => this.log.flatMap((entry, at) => (test(...entry) ? [at] : []));
    const own = find((number, where) => this.tracks[number] === track && where === cell);
    return own.length ? own : find((_, where, value) => where === cell || (Array.isArray(value) && value.map(placeOf).includes(cell)));
  }
}
