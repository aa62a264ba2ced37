// Leads from a reckoning's page to what it does not hold: tests' histories, and rows left out.

function addHistoryLink(anchor) {
  const link = make("a", "", "history");
  link.href = historyAddress(anchor.id);
  const details = anchor.closest("td").querySelector("small");
  details.append(details.textContent.trim() ? " · " : "", link);
}

// A row that the page lacks is in the full reckoning, or else is a test, which has a history.
async function addressOfUnlisted(anchor) {
  const full = document.querySelector(".tm-left-out a[href]");
  if (!full) return historyAddress(anchor);
  const address = new URL(`#${anchor}`, full.href).href;
  // A page that was opened from a disk may not fetch, and then can only try.
  if (location.protocol === "file:") return address;
  const html = await (await fetch(address)).text();
  const row = new DOMParser().parseFromString(html, "text/html").getElementById(anchor);
  return row && !("test" in row.dataset) ? address : historyAddress(anchor);
}
