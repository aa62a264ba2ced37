// The page reads and filters without this. It adds the search, and opens what a link points into.
const search = document.querySelector("input[type=search]");
if (search) {
  const rows = [...document.querySelectorAll(".class li")];
  search.hidden = false;
  search.addEventListener("input", () => {
    const wanted = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const row of rows) {
      const text = row.textContent.toLowerCase();
      row.hidden = !wanted.every((word) => text.includes(word));
    }
    for (const part of document.querySelectorAll(".class, .class details")) {
      part.hidden = !part.querySelector("li:not([hidden])");
      part.open = wanted.length > 0;
    }
    const found = rows.filter((row) => !row.hidden).length;
    search.nextElementSibling.textContent = wanted.length ? `${found} found` : "";
  });
}

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.closest(".class")) return;
  document.getElementById("show-all").checked = true;
  search.value = "";
  search.dispatchEvent(new Event("input"));
  const fold = target.closest("details");
  if (fold) fold.open = true;
  target.scrollIntoView();
}
addEventListener("hashchange", reveal);
reveal();

let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const fold of folded) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of folded) fold.open = false;
});
