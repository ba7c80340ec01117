import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../../language/messages";

export function QrDots({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 3 }), [text]);
  const dots = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("room.qrCode")}>
      <path d={dots.join("")} />
    </svg>
  );
}
