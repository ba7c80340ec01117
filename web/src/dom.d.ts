// What the app uses of the DOM beyond the old types that tsconfig.json names.
/// <reference path="../../node_modules/@typescript/lib-dom/index.iterable.d.ts" />

// Chromium 87 has these.

interface SubmitEvent extends Event {
  readonly submitter: HTMLElement | null;
}

interface HTMLCanvasElement {
  captureStream(): MediaStream;
}

interface CanvasRenderingContext2DSettings {
  willReadFrequently?: boolean;
}

// A browser may lack these, so they are optional.

interface WakeLockSentinel extends EventTarget {
  readonly released: boolean;
  release(): Promise<void>;
}

interface Navigator {
  readonly wakeLock?: { request(type: "screen"): Promise<WakeLockSentinel> };
  canShare?(data: ShareData): boolean;
}

interface ShareData {
  files?: File[];
}

declare namespace Intl {
  const Segmenter: (new () => { segment(text: string): Iterable<{ segment: string }> }) | undefined;
}
