// Turns `<!-- begin style -->` … `<!-- end -->` into boxes. Comments need no Markdown extension
// and show nothing on GitHub. Text is only ever moved or set as text, never parsed as HTML.

function make(tag, className, text) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  if (text) element.textContent = text;
  return element;
}

function commentsIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_COMMENT);
  const comments = [];
  while (walker.nextNode()) comments.push(walker.currentNode);
  return comments;
}

function makeBoxes(page) {
  const open = [];
  for (const comment of commentsIn(page)) {
    const [word, style, shape] = comment.data.trim().split(" ");
    if (word === "begin") open.push({ comment, style, shape });
    else if (word === "end" && open.length) enclose(open.pop(), comment);
  }
}

function enclose({ comment, style, shape }, end) {
  if (comment.parentNode !== end.parentNode) return;
  const box = style === "fold" ? make("details", "tm-fold") : make("div", `tm-box tm-${style}`);
  if (shape) box.dataset.shape = shape;
  while (comment.nextSibling !== end) box.append(comment.nextSibling);
  comment.replaceWith(box);
  end.remove();
  if (style === "fold") {
    const summary = make("summary");
    summary.append(...box.querySelector("p > strong").childNodes);
    box.querySelector("p").replaceWith(summary);
  }
}

function numberIn(text) {
  const plain = text.replace(/[,%\s]/g, "");
  return /^[-+]?\d+(\.\d+)?$/.test(plain) ? Number(plain) : null;
}

function addClassBar(box) {
  const bar = make("div", "tm-bar");
  bar.setAttribute("aria-hidden", "true");
  for (const item of box.querySelectorAll("li")) {
    const rows = numberIn(item.querySelector("strong").textContent);
    if (!rows) continue;
    const part = make("span");
    part.dataset.state = item.querySelector(".tm-chip").dataset.state;
    part.title = item.textContent;
    part.style.flex = `${rows} 1 0`;
    bar.append(part);
  }
  box.prepend(bar);
}

function addMeter(figure) {
  const share = figure.textContent.endsWith("%") ? numberIn(figure.textContent) : null;
  if (share === null) return;
  const meter = make("span", "tm-meter");
  meter.style.setProperty("--tm-share", `${share}%`);
  figure.after(meter);
}

function addCopyButton(command) {
  const code = command.querySelector("code");
  const button = make("button", "tm-copy", "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(code);
    }
  });
  command.append(button);
}

// A page is built once and read for weeks, so only the browser knows how old a report is.
function addAge(time) {
  const days = Math.floor((Date.now() - Date.parse(time.dateTime)) / 86400000);
  if (days < 0) return;
  time.after(`, ${new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-days, "day")}`);
}
