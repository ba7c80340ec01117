// Measures what a person sees. `layout.py` runs it in the page.
window.layoutFaults = ({ names, actions }) => {
  const LEAST_TEXT = 12;
  const LEAST_CONTROL = 40;
  const SLACK = 1;
  const CONTROLS = "button, a[href], input, select, textarea, summary, [role=button]";
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const faults = new Set();
  // Only the waiting room is a page that scrolls, under its bar and its dock.
  const isLong = document.querySelector(".room-waiting") !== null;

  const label = (element) =>
    `"${(element.getAttribute("aria-label") ?? element.textContent).trim().slice(0, 50)}"`;
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest(".unseen, .art, title, option");

  function common(a, b) {
    const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
    return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  }
  const isWhole = (part, box) =>
    part.width >= box.width - SLACK && part.height >= box.height - SLACK;
  const overlap = (a, b) =>
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2 * SLACK &&
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 * SLACK;

  const clips = new Map();
  /** How an element cuts off what is in it, if it does. Asked for every line of text inside. */
  function clipOf(element) {
    if (!clips.has(element)) {
      const { overflow, display } = getComputedStyle(element);
      // A table on the big screen is inert. So is a board under a scene, but that pans by itself.
      const byHand = /auto|scroll/.test(overflow) && !element.closest("[inert]");
      const scrolls = byHand || element.matches("[data-pans]");
      const cuts = overflow !== "visible" && display !== "inline";
      clips.set(element, cuts && { box: element.getBoundingClientRect(), scrolls });
    }
    return clips.get(element);
  }

  /** The part of `box` that is in sight, and whether the rest is lost or can be scrolled to. */
  function inSight(box, element) {
    let part = box;
    let lost = false;
    for (let around = element; around; around = around.parentElement) {
      const clip = clipOf(around);
      if (!clip) continue;
      const within = common(part, clip.box);
      lost ||= !clip.scrolls && !isWhole(within, part);
      part = within;
      if (around === root) break;
    }
    const within = common(part, screen);
    const beside = within.width < part.width - SLACK;
    return { part: within, lost: lost || (isLong ? beside : !isWhole(within, part)) };
  }

  function fontSize(element) {
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    if (element instanceof SVGGraphicsElement) {
      const { a, b } = element.getScreenCTM();
      return size * Math.hypot(a, b);
    }
    return size * Math.min(1, scaleOf(element));
  }

  const scales = new Map([[null, 1]]);
  /** From the styles: `offsetWidth` is rounded, by which a narrow digit would seem to be shrunk. */
  function scaleOf(element) {
    if (!scales.has(element)) {
      const { transform, scale, zoom } = getComputedStyle(element);
      const { a, b } = new DOMMatrix(transform);
      const own = Math.hypot(a, b) * Math.abs(scale === "none" ? 1 : Number.parseFloat(scale));
      scales.set(element, own * Number(zoom) * scaleOf(element.parentElement));
    }
    return scales.get(element);
  }

  /** A line's box is taller than its letters. */
  const letters = ({ x, y, width, height }) => new DOMRect(x, y + height / 5, width, height * 0.6);

  const placed = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const element = node.parentElement;
    if (!node.data.trim() || !isShown(element)) continue;
    const range = new Range();
    range.selectNode(node);
    const lines = [...range.getClientRects()].map((line) => inSight(letters(line), element));
    const size = fontSize(element);
    if (size < LEAST_TEXT - 0.05) faults.add(`${label(element)} is ${size.toFixed(1)} px`);
    // The cards of a pile lie on each other, and a badge lies on its button.
    if (element.closest("svg[aria-hidden=true], .room-watchers")) continue;
    const shortened = names.includes(node.data.trim()) && lines[0]?.part.width >= 2 * size;
    if (lines.some(({ lost }) => lost) && !shortened) faults.add(`${label(element)} is cut`);
    placed.push(...lines.map(({ part }) => ({ element, part })));
  }

  for (const found of root.querySelectorAll(CONTROLS)) {
    if (!isShown(found)) continue;
    const element = (found.matches("[type=checkbox], [type=radio]") && found.labels[0]) || found;
    const box = element.getBoundingClientRect();
    const { part, lost } = inSight(box, element.parentElement);
    if (Math.min(box.width, box.height) < LEAST_CONTROL - 0.5) {
      faults.add(`${label(element)} is ${box.width.toFixed()} by ${box.height.toFixed()} px`);
    }
    if (lost) faults.add(`${label(element)} is cut`);
    // A see-through button that lies over its own picture hides nothing.
    const isClear = !found.firstChild && getComputedStyle(found).backgroundColor.endsWith(", 0)");
    placed.push({ element, part, isControl: true, isClear });
  }

  // What floats over a map, or is pinned over a list, hides only what can be moved out from under it.
  const layer = (element) => element.closest("[data-pans], .ui-pinned, .party-dock");
  // Every pair is compared, so leave out what is out of sight, and read each DOMRect once.
  const visible = placed
    .filter(({ part }) => part.width && part.height)
    .map((each) => ({ ...each, part: each.part.toJSON() }));
  for (const [index, a] of visible.entries()) {
    for (const b of visible.slice(0, index)) {
      if (!overlap(a.part, b.part)) continue;
      const nested = [a, b].some(
        ({ element }) =>
          element.matches(`${CONTROLS}, label`) &&
          element.contains(a.element) &&
          element.contains(b.element) &&
          (a.element === element || b.element === element),
      );
      if (a.element === b.element || nested || layer(a.element) !== layer(b.element)) continue;
      if (a.isClear && !b.isControl) continue;
      faults.add(`${label(a.element)} overlaps ${label(b.element)}`);
    }
  }

  for (const action of actions) {
    const box = action.getBoundingClientRect();
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!isWhole(inSight(box, action.parentElement).part, box) || !action.contains(hit)) {
      faults.add(`${label(action)} is a next action, and out of sight`);
    }
  }

  for (const frame of [document.documentElement, ...root.querySelectorAll(".room-table")]) {
    const extra = [frame.scrollWidth - frame.clientWidth, frame.scrollHeight - frame.clientHeight];
    if (isLong) extra.pop();
    if (Math.max(...extra) > SLACK) faults.add(`${frame.className || "the page"} scrolls`);
  }
  return [...faults];
};
