/* global document, getComputedStyle, innerHeight, innerWidth, NodeFilter */

/** What is wrong with a television's picture, judged by where each line of text is really drawn. */
(leastShareOfHeight) => {
  const SLACK = 1;
  const faults = new Set();
  const drawn = [];

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    const name = `“${node.data.slice(0, 30)}”`;
    const size = parseFloat(getComputedStyle(element).fontSize);
    const isMeantToShow = !element.closest(".unseen, .connection, .lever.closed, .bubble");
    if (!node.data.trim() || !isMeantToShow || !element.checkVisibility()) continue;
    if (size < leastShareOfHeight * innerHeight) faults.add(`${name} is only ${size} px`);
    const range = document.createRange();
    range.selectNode(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A font's own box is taller than its letters, and those of neighbouring lines overlap.
      const [middle, half] = [(top + bottom) / 2, size * 0.4];
      drawn.push({ name, element, left, right, top: middle - half, bottom: middle + half });
    }
  }
  for (const element of document.querySelectorAll("main :is(img, .die, .token)")) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const name = element.getAttribute("class") ?? "a picture";
    if (element.checkVisibility()) drawn.push({ name, element, left, right, top, bottom });
  }

  const isWithin = (inner, outer) =>
    inner.left >= outer.left - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.bottom <= outer.bottom + SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

  drawn.forEach((each, place) => {
    if (!isWithin(each, screen)) faults.add(`${each.name} is off the screen`);
    for (let box = each.element; box !== document.body; box = box.parentElement) {
      const holds =
        box.matches(".region, .tile, .tray, th, td") ||
        getComputedStyle(box).overflow !== "visible";
      if (holds && !isWithin(each, box.getBoundingClientRect()))
        faults.add(`${each.name} sticks out of its ${box.tagName} ${box.className}`);
    }
    for (const other of drawn.slice(0, place))
      if (overlap(each, other)) faults.add(`${each.name} overlaps ${other.name}`);
  });

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.add("the page scrolls");
  return [...faults];
};
