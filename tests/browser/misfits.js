/** Runs in the page. Lists what is cut off, covered, too small to read or broken within a word. */
export function misfits() {
  const top = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
  const all = (selector) => [...top.querySelectorAll(selector)];
  const isOutside = (element) => {
    const { top, left, bottom, right, width } = element.getBoundingClientRect();
    return width > 0 && (top < 0 || left < 0 || bottom > innerHeight + 1 || right > innerWidth + 1);
  };
  const isTooWide = (element) => element.scrollWidth > element.clientWidth + 1;
  const scrolls = (element) =>
    element.scrollHeight > element.clientHeight + 1 || isTooWide(element);
  const isCovered = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const found = document.elementFromPoint(x + width / 2, y + height / 2);
    return width > 0 && !element.contains(found);
  };
  const found = [
    ...all(".play :is(.sea, .picture, .prompt, button:not(.many *))").filter(isOutside),
    ...all(".play button:not(.playing-card, .many *)").filter(isCovered),
    ...all(".window, .words, .hand, .dock, .dock button, .with-boards").filter(scrolls),
    ...all(".sheet, .panel, .screen, .choices button").filter(isTooWide),
    ...all(".play pre"),
  ].map((element) => element.outerHTML.slice(0, 90));
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page");

  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest(".unseen, .square, textarea")) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = new Set(
        [...range.getClientRects()].filter(({ width }) => width > 0).map(({ y }) => Math.round(y)),
      ).size;
      if (lines > 1) found.push(`a break in ${word}`);
      if (lines > 0 && parseFloat(getComputedStyle(text.parentElement).fontSize) < 12)
        found.push(`small text: ${text.data}`);
    }
  }
  return [...new Set(found)];
}
