// The interview's clock. It needs no kernel to tick or to pause. In JupyterLab it takes a strip
// of its own under the notebook, so it stays in view and covers nothing.

const TELL_EVERY = 5; // seconds

function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export default () => {
  const bar = document.createElement("div");
  bar.className = "sw-clock";
  bar.innerHTML = '<b role="timer"></b><button type="button"></button><span role="status"></span>';
  const [time, pause, prompt] = bar.children;
  const views = new Set();
  let seconds, last, timer;

  const write = (element, text) => element.textContent === text || (element.textContent = text);

  function tell(model) {
    model.set("seconds", seconds);
    model.save_changes();
  }

  function tick(model) {
    const [now, limit, before] = [Date.now(), model.get("limit"), seconds];
    const [paused, finished] = [model.get("paused"), model.get("finished")];
    if (!paused && !finished) seconds += (now - last) / 1000;
    last = now;

    const live = [...views].filter((el) => !el.closest(".jupyter-widgets-disconnected"));
    if (!live.length) return bar.remove();
    // A view is drawn before it is placed, and may leave the page while it is scrolled away.
    const placed = live.find((el) => el.isConnected);
    if (placed && !bar.isConnected) (placed.closest(".jp-Notebook") ?? placed).append(bar);

    const left = Math.ceil(limit - seconds);
    const due = model.get("prompts").findLast(([share]) => share * limit <= seconds)[1];
    write(time, `${minutesAndSeconds(Math.abs(left))} ${left < 0 ? "over" : "left"}`);
    write(pause, paused ? "Resume" : "Pause");
    write(prompt, finished ? "Your code is accepted. The clock has stopped." : paused ? "Paused." : due);
    pause.hidden = finished;
    const told = model.get("seconds");
    const ranOut = before < limit && seconds >= limit;
    if (!told || ranOut || seconds - told >= TELL_EVERY) tell(model);
  }

  function start(model) {
    [seconds, last] = [seconds ?? model.get("seconds"), Date.now()];
    timer = setInterval(() => tick(model), 200);
    pause.onclick = () => {
      tick(model);
      model.set("paused", !model.get("paused"));
      tell(model);
      tick(model);
    };
  }

  bar.addEventListener("keydown", keepKey);
  // The notebook would take the focus from the button.
  for (const name of ["mousedown", "focusin"]) bar.addEventListener(name, (e) => e.stopPropagation());

  return {
    render({ model, el }) {
      if (!views.size) start(model);
      views.add(el);
      return () => {
        views.delete(el);
        if (views.size) return;
        clearInterval(timer);
        bar.remove();
      };
    },
  };
};
