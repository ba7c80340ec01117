// Style sheets that are fetched later. The cascade is: the app's, the tables', the big screen's.

const added = new Map<string, Promise<unknown>>();

/** Resolves once the sheet applies. One that has failed is asked for again. */
export async function addSheet(href: string, rank: "table" | "last"): Promise<void> {
  // An old browser's one sheet holds them all.
  if (document.querySelector("link[data-lowered]")) return;
  if (!added.has(href)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.dataset.rank = rank;
    const loaded = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    loaded.catch(() => {
      added.delete(href);
      link.remove();
    });
    added.set(href, loaded);
    document.head.insertBefore(link, document.querySelector("link[data-rank=last]"));
  }
  await added.get(href);
}
