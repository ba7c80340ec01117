import { lazy } from "../ui/lazy";

/** Only a host who opens a game's options needs it. */
export const ContentField = lazy(async () => (await import("./ContentField")).ContentField);
