const CAT =
  "M24 40 22 14l19 13q9-3 18 0l19-13-2 26q12 38-26 40T24 40M39 46v4M61 46v4M46 57h8l-4 5zM41 68q6 3 9-6 3 9 9 6M28 58 8 54M28 64 10 70M72 58l20-4M72 64l18 6";
const WOBBLY_CAT =
  "M26 42 16 20l24 9q12-6 20-1l12-18 5 30q9 42-29 39T26 42M40 48v3M62 44v3M42 64q11 9 20-3M27 60 9 62M75 56l17-6";
const FISH =
  "M10 52q30-38 62-4l18-16q-5 20 0 38L72 56q-32 32-62-4M27 47v2M39 38q7 14 0 28M42 33q10-16 18 4M12 30v.1M18 19v.1";
const BOAT =
  "M16 64h68L72 80H28zM50 64V12l28 42H50M44 26 24 54h20zM6 88q7-8 15 0t15 0 14 0 14 0 15 0 15 0";
const SNAIL =
  "M50 52q7-6 0-10t-12 8 14 14 18-20-24-18-22 26 22 22M8 76h62q16 0 16-22 0-8-9-8-7 0-7 12M77 46l-3-14M83 47l7-13";

const DOODLES = [CAT, BOAT, FISH, SNAIL];

/** A picture that draws itself. None is a hint: it changes with `turn`, not with the word. */
export function Doodle({ turn }: { turn: number }) {
  const path = DOODLES[turn % DOODLES.length] ?? CAT;
  return (
    <svg class="sk-doodle" viewBox="-8 -10 116 116" aria-hidden="true" key={path}>
      {path.split(/(?=M)/).map((line, index) => (
        <path key={line} d={line} pathLength={1} style={{ animationDelay: `${index * 0.35}s` }} />
      ))}
    </svg>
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
          <path d="M0 0 16-7v14z" fill="#fffdf8" />
          <path d="M16-7h58v14H16z" fill="#ffc43d" />
          <path d="M74-7h12v14H74z" fill="#ff8570" />
        </g>
      </g>
    </svg>
  );
}
