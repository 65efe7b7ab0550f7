// Looks after the box that it sits in. widgets.css shows the notice once the kernel is gone.

// After a click on a button, or on nothing that takes keys, they go to the board.
function backToBoard({ target, currentTarget: box }) {
  if (document.activeElement !== box && !target.closest(".sw-controls button")) return;
  box.querySelector(".sw-board")?.takeKeys();
}

function render({ model, el }) {
  el.classList.add("sw-keeper");
  el.setAttribute("role", "alert");
  el.textContent = `The kernel has stopped or restarted, so this no longer responds. ${model.get("advice")}`;
  let frame;
  (function attach() {
    const box = el.closest(".sw-view");
    if (!box) return (frame = requestAnimationFrame(attach)); // a child is drawn before it is placed
    box.tabIndex = -1; // or a click between its controls would give the focus to the notebook
    box.addEventListener("keydown", keepKey);
    box.addEventListener("click", backToBoard);
  })();
  return () => cancelAnimationFrame(frame);
}

export default { render };
