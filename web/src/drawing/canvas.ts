export type Context = CanvasRenderingContext2D;

function newCanvas(width: number, height: number): Context {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/** Not toBlob, which waits for the browser to be idle while the fuse burns. */
export function pngOf({ canvas }: Context): Uint8Array<ArrayBuffer> {
  const [, base64 = ""] = canvas.toDataURL("image/png").split(",");
  return Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
}

/** Safari limits the memory of all canvases together, and is slow to collect the unused ones. */
export function withCanvas<T>(width: number, height: number, use: (context: Context) => T): T {
  const context = newCanvas(width, height);
  try {
    return use(context);
  } finally {
    context.canvas.width = 0;
  }
}
