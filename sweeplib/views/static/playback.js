// The data that pages/playback.py packs: unpacking it, and winding it to any moment.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// Numbers and variables come as differences from the frame before.
function readFrames({ numbers, captions, cells, calls, variables }) {
  const frames = [];
  const latest = []; // the last frame of each call that is still open
  captions.forEach((caption, at) => {
    const before = frames[at - 1] ?? {};
    const frame = { caption, cell: cells[at], calls: calls[at] };
    for (const name in numbers) frame[name] = (before[name] ?? 0) + numbers[name][at];
    const given = variables[at];
    frame.variables = new Map(Array.isArray(given) ? given : [...before.variables, ...Object.entries(given)]);
    const earlier = latest[frame.depth];
    frame.earlier = (earlier && earlier.calls.at(-1) === frame.calls.at(-1) ? earlier : before).variables;
    latest.length = frame.depth;
    latest.push(frame);
    frames.push(frame);
  });
  return frames;
}

const cellName = (row, col) => `(${row}, ${col})`;

// An item of a collection is its cell or node, and then, if the code holds more, a tab and all of it.
const placeOf = (item) => item.split("\t")[0];
const labelOf = (item) => item.split("\t").at(-1);

// A collection's state is a list of cells. A grid's or a table's is a map from cell to value.
class Playback {
  constructor(data) {
    Object.assign(this, data, { done: 0 });
    for (const track of this.tracks) {
      const pairs = track.start.flatMap((row, r) => row.map((face, c) => [cellName(r, c), face]));
      track.now = track.form === "collection" ? [] : new Map(pairs);
    }
  }

  having(role) {
    return this.tracks.filter((track) => track.role === role);
  }

  items(role) {
    return this.having(role).flatMap((track) => track.now);
  }

  wind(done) {
    for (; this.done < done; this.done++) this.change(...this.log[this.done]);
    while (this.done > done) {
      const [track, where, old, value] = this.log[--this.done];
      this.change(track, where, value, old);
    }
  }

  change(number, where, old, value) {
    const track = this.tracks[number];
    if (track.form === "collection") track.now = track.now.slice(0, where).concat(value, track.now.slice(where + old.length));
    else if (value === null) track.now.delete(where);
    else track.now.set(where, value);
  }

  // Where in the log `track` changes this cell. If it never does, where anything takes the cell in.
  changesOf(cell, track) {
    const find = (test) => this.log.flatMap((entry, at) => (test(...entry) ? [at] : []));
    const own = find((number, where) => this.tracks[number] === track && where === cell);
    return own.length ? own : find((_, where, old, value) => where === cell || (Array.isArray(value) && value.map(placeOf).includes(cell)));
  }
}
