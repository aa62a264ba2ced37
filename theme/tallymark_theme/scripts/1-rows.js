// What the site's tables and a standalone reckoning both do with rows. The latter embeds this file.

// Lower case and no accents, so that "cafe" finds "Café".
function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function rowLink(anchor) {
  const link = document.createElement("a");
  link.className = "tm-row-link";
  link.href = `#${anchor}`;
  link.title = "Copy the link to this row";
  link.addEventListener("click", async (event) => {
    // A page served over plain HTTP has no clipboard. There the link is only followed.
    if (!navigator.clipboard) return;
    event.preventDefault();
    event.stopPropagation();
    await navigator.clipboard.writeText(link.href);
    link.textContent = "Copied";
    setTimeout(() => link.replaceChildren(), 2000);
  });
  return link;
}
