import { useEffect, useState } from "preact/hooks";
import { addressOf, pauseAfter } from "./pictures";
import "./picture.css";

interface PictureProps {
  /** A path of the server, as the view gives it. */
  url: string;
  alt: string;
}

function Retrying({ url, alt }: PictureProps) {
  const [attempt, setAttempt] = useState(0);
  const [status, setStatus] = useState<"loading" | "failed" | "loaded">("loading");
  useEffect(() => {
    if (status !== "failed") return;
    const timer = setTimeout(() => {
      setStatus("loading");
      setAttempt(attempt + 1);
    }, pauseAfter(attempt));
    return () => clearTimeout(timer);
  }, [status, attempt]);
  return (
    <img
      class="ui-picture"
      data-status={status}
      src={addressOf(url, attempt)}
      alt={alt}
      width={1}
      height={1}
      draggable={false}
      onLoad={() => setStatus("loaded")}
      onError={() => setStatus("failed")}
    />
  );
}

/** A player's picture, which is asked for again until it arrives. */
export function Picture(props: PictureProps) {
  return <Retrying key={props.url} {...props} />;
}
