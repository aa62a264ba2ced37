// Dresses each page of the archive, and leaves a site's other pages alone.

function dressPage() {
  // Material's search dialog has no name, which screen readers need.
  document.querySelector(".md-search[role=dialog]")?.setAttribute("aria-label", "Search");
  const first = commentsIn(document.body).find((comment) => comment.data.trim() === "begin byline");
  if (!first) return;
  const page = first.parentElement;
  page.classList.add("tm-page");
  makeBoxes(page);
  const each = (selector, dress) => page.querySelectorAll(selector).forEach(dress);
  // The dated address is the one that stays right when it is copied.
  each(".tm-forward a[href]", (link) => location.replace(link.href + location.hash));
  each("a[href*='?at=']", restoreAnchor);
  each("a[data-test]", addHistoryLink);
  each("table", dressTable);
  each(".tm-classes", addClassBar);
  each(".tm-tiles strong:first-of-type", addMeter);
  each(".tm-command", addCopyButton);
  each("time[datetime]", addAge);
  each(".tm-finder", dressTests);
  drawCharts();
  showTarget();
}

function showTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const isReckoning = /\/reckonings\/\d[^/]*(\/|\/index\.html)?$/.test(location.pathname);
  if (!target && isReckoning && location.hash.startsWith("#row-")) {
    addressOfUnlisted(location.hash.slice(1)).then((address) => location.replace(address));
  }
  if (!target?.closest(".tm-page")) return;
  for (let around = target; around; around = around.parentElement) {
    if (around.tagName === "DETAILS") around.open = true;
    if (around.tagName === "TR") around.hidden = false;
  }
  document.querySelector(".tm-target")?.classList.remove("tm-target");
  target.closest("tr, li")?.classList.add("tm-target");
  target.scrollIntoView();
}

dressPage();
joinSearch();
// Material swaps pages without a reload when its instant navigation is on.
window.document$?.subscribe(dressPage);
addEventListener("hashchange", showTarget);
const schemeWatcher = new MutationObserver(drawCharts);
schemeWatcher.observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
schemeWatcher.observe(document.documentElement, { attributeFilter: ["data-bs-theme"] });
