// Keeps a key from the notebook, where "d d" deletes the cell. Says whether the key is ours.
// Escape gives the keys back.
function keepKey(event) {
  if (event.key === "Escape") event.currentTarget.closest(".jp-Cell")?.focus({ preventScroll: true });
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (modified || event.key === "Escape" || (event.shiftKey && event.key === "Enter")) return false;
  event.stopPropagation();
  return true;
}
