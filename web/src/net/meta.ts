/** What the build or the server has written into a page. */
export const meta = (name: string, page = document) =>
  page.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content;
