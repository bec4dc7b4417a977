// The filter by file of the timeline's page, and its buttons.
/* global document, navigator, getSelection, HTMLElement, HTMLInputElement */

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return [...parent.querySelectorAll(selector)].filter((node) => node instanceof HTMLElement);
}

/** @param {string} text */
function filter(text) {
  const wanted = text.trim().toLowerCase();
  let count = 0;
  for (const session of all(document, "section")) {
    const calls = all(session, ".call");
    for (const call of calls) {
      const parts = all(call, "[data-path]");
      for (const part of parts) part.hidden = !(part.dataset.path ?? "").toLowerCase().includes(wanted);
      call.hidden = wanted !== "" && parts.every((part) => part.hidden);
    }
    const shown = calls.filter((call) => !call.hidden).length;
    session.hidden = shown === 0;
    count += shown;
  }
  all(document, "output")[0].textContent = wanted === "" ? "" : `${count} ${count === 1 ? "call" : "calls"}`;
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement) filter(target.value);
});

document.addEventListener("click", async ({ target }) => {
  const command = target instanceof HTMLElement && target.tagName === "BUTTON" && target.previousElementSibling;
  if (!command) return;
  getSelection()?.selectAllChildren(command);
  await navigator.clipboard.writeText(command.textContent ?? "");
  target.textContent = "Copied";
});
