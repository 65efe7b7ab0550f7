// Keeps a key from the notebook, where "d d" deletes the cell. Says whether the key is ours.
function keepKey(event) {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (modified || event.key === "Escape" || (event.shiftKey && event.key === "Enter")) return false;
  event.stopPropagation();
  return true;
}
