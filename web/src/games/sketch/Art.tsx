const CAT =
  "M24 40 22 14l19 13q9-3 18 0l19-13-2 26q12 38-26 40T24 40M39 46v4M61 46v4M46 57h8l-4 5zM41 68q6 3 9-6 3 9 9 6M28 58 8 54M28 64 10 70M72 58l20-4M72 64l18 6";
const WOBBLY_CAT =
  "M26 42 16 20l24 9q12-6 20-1l12-18 5 30q9 42-29 39T26 42M40 48v3M62 44v3M42 64q11 9 20-3M27 60 9 62M75 56l17-6";
const SCRIBBLES = {
  "#e0313f": "M8 26c22 2 26-20 15-20S14 28 32 27 54 7 43 7s-9 21 9 20S74 8 64 8s-8 20 14 17",
  "#1f7ae0": "M8 50q8-16 16 0t16 0 16 0 16 0",
  "#1f9d55": "m8 84 9-16 8 16 9-16 8 16 9-16 7 14",
};

/** Mere scribbles, because a picture of something would be taken for a hint. */
export function Doodle() {
  return (
    <svg class="sk-doodle" viewBox="-8 -12 116 116" aria-hidden="true">
      {Object.entries(SCRIBBLES).map(([colour, line], index) => (
        <path
          key={colour}
          class="sk-scribble"
          d={line}
          stroke={colour}
          pathLength={1}
          style={{ animationDelay: `${index}s` }}
        />
      ))}
      <g transform="translate(60 82) rotate(-52) scale(.75)">
        <Pencil />
      </g>
    </svg>
  );
}

function Pencil() {
  return (
    <>
      <path d="M0 0 16-7v14z" fill="#fffdf8" />
      <path d="M16-7h46v14H16z" fill="#ffc43d" />
      <path d="M62-7h12v14H62z" fill="#ff8570" />
    </>
  );
}

export function Art() {
  return (
    <svg viewBox="0 0 320 180" aria-hidden="true">
      <rect width="320" height="180" fill="#ff9fd0" />
      <g stroke="#261f3d" stroke-width="3" stroke-linecap="round" stroke-linejoin="round">
        <g transform="translate(14 48) rotate(-7)" fill="#fff">
          <rect width="100" height="100" rx="10" />
          <path d={CAT} transform="translate(0 4)" fill="none" />
        </g>
        <g transform="translate(128 42) rotate(5)" fill="#fff">
          <rect width="100" height="100" rx="10" />
          <path d={WOBBLY_CAT} transform="translate(0 4)" fill="none" stroke="#1f7ae0" />
        </g>
        <path
          d="M250 24h44q12 0 12 12v30q0 12-12 12h-28l-16 13 2-13q-14 0-14-12V36q0-12 12-12"
          fill="#ffc43d"
        />
        <path d="M263 44a9 9 0 1 1 13 8q-4 2-4 7M272 68v.1" fill="none" stroke-width="5" />
        <path d="M281 118q6-16 18-9" fill="none" />
        <circle cx="270" cy="141" r="23" fill="#261f3d" />
        <path d="M256 137q2-8 10-10" fill="none" stroke="#fff" />
        <path d="m301 98 3 7 8 1-6 5 2 8-7-4-7 4 2-8-6-5 8-1z" fill="#ffc43d" stroke-width="2" />
        <g transform="translate(84 146) rotate(12)">
          <Pencil />
        </g>
      </g>
    </svg>
  );
}
