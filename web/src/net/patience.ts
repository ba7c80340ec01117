/** A signal that aborts after `ms`. A network that swallows packets reports no error. */
export function givingUpAfter(ms: number): AbortSignal {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), ms);
  return waiting.signal;
}
