// Runs the style sheet that plugins/lower-styles.js makes, by answering its questions.

interface Query {
  subject: string;
  name: string;
  needsHeight: boolean;
  holds(width: number, height: number): boolean;
}

type Question = { mark: string } & ({ is: string[] } | { has: string[] } | Query);

interface Lowered {
  sheet: string;
  containers: string;
  questions: Question[];
}

interface Container {
  names: string[];
  width: number;
  /** Only a container of the type `size` has one. */
  height?: number;
}

/** An answer can resize the containers further in, which nest no deeper than this. */
const MOST_PASSES = 6;
const IN_SELECTORS = /^(class|data-.*|aria-.*|role|disabled|open|inert|hidden)$/;

const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];

function* ancestorsOf(element: Element): Generator<HTMLElement> {
  for (let above = element.parentElement; above; above = above.parentElement) yield above;
}

function having(relative: string): Element[] {
  const above = all(relative.replace(/^>/, "")).flatMap((each) => [...ancestorsOf(each)]);
  return [...new Set(above)].filter((each) => each.querySelector(`:scope ${relative}`));
}

/** The content box, before any transform. */
function measure(element: HTMLElement): [Element, Container][] {
  const style = getComputedStyle(element);
  const type = style.getPropertyValue("--container-type").trim();
  if (type === "normal") return [];
  const { paddingLeft, paddingRight, paddingTop, paddingBottom } = style;
  const within = (size: number, ...paddings: string[]) =>
    paddings.reduce((left, padding) => left - (Number.parseFloat(padding) || 0), size);
  const names = style.getPropertyValue("--container-name").trim().split(" ");
  const width = within(element.clientWidth, paddingLeft, paddingRight);
  const height = within(element.clientHeight, paddingTop, paddingBottom);
  return [[element, { names, width, height: type === "size" ? height : undefined }]];
}

function meeting(query: Query, containers: Map<Element, Container>): Element[] {
  return all(query.subject).filter((element) => {
    for (const above of ancestorsOf(element)) {
      const container = containers.get(above);
      if (!container || (query.name && !container.names.includes(query.name))) continue;
      if (query.needsHeight && container.height === undefined) continue;
      return query.holds(container.width, container.height ?? 0);
    }
    return false;
  });
}

/** On the children, because a container's own lengths are in the units of the one around it. */
function setUnits(element: Element, { width, height }: Container): void {
  for (const { style } of element.children as HTMLCollectionOf<HTMLElement>) {
    style.setProperty("--cqw", `${width / 100}px`);
    if (height !== undefined) style.setProperty("--cqh", `${height / 100}px`);
  }
}

async function swapSheet(href: string): Promise<void> {
  const modern = document.querySelector("link[rel=stylesheet]");
  await new Promise((onload, onerror) => {
    const link = document.createElement("link");
    link.dataset.lowered = "";
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
  modern?.remove();
}

/** Resolves to a function that catches up at once, for code that is about to measure the page. */
export async function applyLoweredStyles(url: string): Promise<() => void> {
  const lowered: Lowered = await import(/* @vite-ignore */ url);
  await swapSheet(lowered.sheet);
  const marked = new Map<string, Set<Element>>();
  let containers = new Map<Element, Container>();

  function setMark(mark: string, elements: Element[]): void {
    const now = new Set(elements);
    const before = marked.get(mark) ?? new Set();
    for (const element of before) if (!now.has(element)) element.removeAttribute(mark);
    for (const element of now) if (!before.has(element)) element.setAttribute(mark, "");
    marked.set(mark, now);
  }

  function remeasure(): void {
    const before = containers;
    containers = new Map(all(lowered.containers).flatMap(measure));
    for (const element of before.keys()) if (!containers.has(element)) sizes.unobserve(element);
    for (const [element, container] of containers) {
      if (!before.has(element)) sizes.observe(element);
      setUnits(element, container);
    }
  }

  function restyle(): void {
    for (const question of lowered.questions) {
      if ("is" in question) setMark(question.mark, all(question.is.join()));
      if ("has" in question) setMark(question.mark, question.has.flatMap(having));
    }
    for (let pass = 0, last = ""; pass < MOST_PASSES; pass++) {
      remeasure();
      const measured = JSON.stringify([...containers.values()]);
      if (measured === last) break;
      last = measured;
      for (const question of lowered.questions) {
        if ("holds" in question) setMark(question.mark, meeting(question, containers));
      }
    }
    changes.takeRecords();
  }

  function follow(records: MutationRecord[]): void {
    const matters = ({ attributeName }: MutationRecord) =>
      attributeName === null || IN_SELECTORS.test(attributeName);
    if (records.some(matters)) restyle();
  }

  const sizes = new ResizeObserver(restyle);
  const changes = new MutationObserver(follow);
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  // No attribute follows `:checked`.
  addEventListener("change", restyle);
  return () => follow(changes.takeRecords());
}
