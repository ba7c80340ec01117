// A browser's translator swaps text nodes for its own, while Preact goes on writing to the old ones.
// So the old ones stay in the page, empty, and an element that Preact changes gets its own text
// back, for the translator to take up again.
import { options } from "preact";

/** An element's children as Preact left them, each text node with its text. */
type Children = Map<ChildNode, string | null>;

const translated = new Map<Element, Children>();

const parentIn = ({ type, target }: MutationRecord) =>
  type === "childList" ? (target as Element) : target.parentElement;

function childrenBefore(records: MutationRecord[], parent: Element): Children {
  let nodes: Node[] = [...parent.childNodes];
  const texts = new Map<Node, string | null>();
  for (const record of records.toReversed()) {
    const { type, target, oldValue, addedNodes, removedNodes, previousSibling } = record;
    if (type === "characterData") texts.set(target, oldValue);
    if (target !== parent) continue;
    nodes = nodes.filter((node) => ![...addedNodes].includes(node));
    nodes.splice(previousSibling ? nodes.indexOf(previousSibling) + 1 : 0, 0, ...removedNodes);
  }
  return new Map(nodes.map((node) => [node as ChildNode, texts.get(node) ?? node.nodeValue]));
}

/** Takes the translator's nodes out, and keeps what Preact has done in `changes`. */
function giveBack(parent: Element, changes: MutationRecord[] = []): void {
  const own = translated.get(parent);
  if (!own) return;
  translated.delete(parent);
  for (const node of [...parent.childNodes]) {
    const isRewritten = changes.some(({ target }) => target === node);
    const isAdded = changes.some(({ addedNodes }) => [...addedNodes].includes(node));
    if (!own.has(node) && !isAdded) node.remove();
    if (own.has(node) && !isRewritten) node.nodeValue = own.get(node) ?? null;
  }
}

/** Puts Preact's nodes where it expects them. Returns whether its elements were there already. */
function putInPlace(parent: Element, own: Children): boolean {
  let intact = true;
  let next: ChildNode | null = null;
  for (const node of [...own.keys()].reverse()) {
    const isHere = node.parentNode === parent;
    const follows = next && node.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_PRECEDING;
    if (!isHere || follows) {
      if (node instanceof Text && !isHere) {
        // The translator may have wrapped it.
        node.replaceWith(node.data);
        node.data = "";
      } else intact = false;
      parent.insertBefore(node, next);
    }
    next = node;
  }
  return intact;
}

function noteTranslation(records: MutationRecord[]): void {
  const parents = new Set(records.map(parentIn));
  for (const parent of parents) {
    if (!parent || parent.closest("font")) continue;
    const own = translated.get(parent);
    if (!own) translated.set(parent, childrenBefore(records, parent));
    // "Show original" brings back the nodes that were emptied here.
    else if ([...parent.childNodes].every((node) => own.has(node))) {
      for (const [node, text] of own) if (node.nodeValue === "") node.nodeValue = text;
    }
  }
}

export function surviveTranslation(root: Element): void {
  const observer = new MutationObserver(noteTranslation);
  observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true });

  function beforeRender(): void {
    noteTranslation(observer.takeRecords());
    for (const [parent, own] of translated) {
      if (!parent.isConnected) translated.delete(parent);
      else if (!putInPlace(parent, own)) {
        // Its elements were moved or copied, which cannot be followed.
        giveBack(parent);
        parent.setAttribute("translate", "no");
      }
    }
    observer.takeRecords();
  }

  function afterRender(): void {
    const records = observer.takeRecords();
    for (const parent of records.map(parentIn)) if (parent) giveBack(parent, records);
    observer.takeRecords();
  }

  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      beforeRender();
      try {
        render();
      } finally {
        afterRender();
      }
    });
}
