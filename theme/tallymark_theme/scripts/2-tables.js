// Fits tables to the page, gives their rows links, and makes long ones sort and filter.

const SORT_FROM_ROWS = 6;
const FILTER_FROM_ROWS = 15;
const LONGEST_UNWRAPPED = 20;

function dressTable(table) {
  const all = [...(table.tBodies[0]?.rows ?? [])];
  // The table of specs opens with their total, which sorting leaves in its place.
  const rows = all.filter((row) => !row.matches(".tm-specs tr:has(> td > strong)"));
  const headers = [...(table.tHead?.rows[0].cells ?? [])];
  const sorts = rows.length >= SORT_FROM_ROWS || table.closest(".tm-sortable");
  table.className = "tm-table";
  const frame = make("div", "tm-table-frame");
  table.replaceWith(frame);
  frame.append(table);
  headers.forEach((header, column) => {
    describeColumn(header, all.map((row) => row.cells[column]).filter(Boolean));
    if (sorts && header.textContent.trim()) addSort(header, column, rows);
  });
  rows.forEach(addRowLink);
  if (rows.length >= FILTER_FROM_ROWS) frame.before(filterFor(rows));
  stackWhenTooWide(table, frame);
}

// Sentences get a least width, or browsers squeeze them to a word a line. A stacked cell shows
// its column's name.
function describeColumn(header, cells) {
  const isShort = cells.every((cell) => cell.textContent.length <= LONGEST_UNWRAPPED);
  const label = header.textContent.trim();
  for (const cell of cells) {
    cell.classList.add(isShort ? "tm-short" : "tm-prose");
    if (label) cell.dataset.label = label;
  }
}

// Measured, since whether a table fits depends on its text and on the panel that holds it.
function stackWhenTooWide(table, frame) {
  let width = 0;
  const fit = () => {
    if (frame.clientWidth === width) return;
    width = frame.clientWidth;
    table.classList.remove("tm-stacked");
    table.classList.toggle("tm-stacked", table.offsetWidth > width + 1);
  };
  // At once, so that the page does not move after it has scrolled to a row.
  if (!frame.closest("details:not([open])")) fit();
  frame.closest("details")?.addEventListener("toggle", fit);
  // Changing a size inside the observer's own call is an error.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame);
}

function addRowLink(row) {
  const anchor = row.querySelector("a[id]:not([href])");
  if (anchor) row.cells[0].prepend(rowLink(anchor.id));
}

function addSort(header, column, rows) {
  const button = make("button");
  button.append(...header.childNodes);
  header.append(button);
  const words = new Intl.Collator("en", { numeric: true });
  button.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const keyed = rows.map((row) => {
      const text = row.cells[column].textContent;
      return { row, text, number: numberIn(text) };
    });
    keyed.sort((a, b) => {
      const bothNumbers = a.number !== null && b.number !== null;
      return sign * (bothNumbers ? a.number - b.number : words.compare(a.text, b.text));
    });
    const body = rows[0].parentNode;
    for (const { row } of keyed) body.append(row);
  });
}

function filterFor(rows) {
  const input = make("input");
  input.type = "search";
  input.placeholder = "Filter rows";
  input.setAttribute("aria-label", "Filter the rows of the table below");
  const count = make("span", "", `${rows.length} rows`);
  count.setAttribute("role", "status");
  input.addEventListener("input", () => {
    const wanted = searchable(input.value).split(/\s+/);
    for (const row of rows) {
      const text = searchable(row.textContent);
      row.hidden = !wanted.every((word) => text.includes(word));
    }
    count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
  });
  const filter = make("div", "tm-filter");
  filter.append(input, count);
  return filter;
}
