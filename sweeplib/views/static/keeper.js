// Looks after the box that it sits in. widgets.css shows the notice once the kernel is gone.

const NOTICE =
  "The kernel has stopped or restarted, so this no longer responds. Select this cell, choose " +
  "Run All Above Selected Cell from the Run menu, and then run this cell.";

function backToBoard(event) {
  if (!event.target.closest(".sw-controls button")) return;
  event.currentTarget.querySelector('.sw-cell[tabindex="0"]')?.focus({ preventScroll: true });
}

function render({ el }) {
  el.classList.add("sw-keeper");
  el.setAttribute("role", "alert");
  el.textContent = NOTICE;
  let frame;
  (function attach() {
    const box = el.closest(".sw-view");
    if (!box) return (frame = requestAnimationFrame(attach)); // a child is drawn before it is placed
    box.addEventListener("keydown", keepKey);
    box.addEventListener("click", backToBoard);
  })();
  return () => cancelAnimationFrame(frame);
}

export default { render };
