// Opens the hints that were open before the cell was run again. A hint is known by its text.
const wasOpen = (window.sweeplibHints ??= new Map());
for (const fold of document.currentScript.parentElement.querySelectorAll("details")) {
  const hint = fold.querySelector("p").textContent;
  fold.open = wasOpen.get(hint);
  fold.ontoggle = () => wasOpen.set(hint, fold.open);
}
