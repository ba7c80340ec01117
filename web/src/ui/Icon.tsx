const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  rules: "M8.500 8.500a3.500 3.500 0 1 1 5.500 2.900c-1.300.9-2 1.600-2 3.100M12 19v.100",
  chat: "M4 5h16v11H11l-5 4v-4H4z",
  settings: "M4 8h9m4 0h3M4 16h3m4 0h9M15 5v6M9 13v6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  plus: "M12 5v14M5 12h14",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  robot: "M5 9h14v10H5zM12 9V5M9.500 13v1.500M14.500 13v1.500",
  tick: "M5 13l5 5 9-11",
  pen: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  more: "M5 11.500v1M12 11.500v1M19 11.500v1",
  people: "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6M3 20c0-7 12-7 12 0M16 5c4 0 4 6 0 6M18 15c2 1 3 2 3 5",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  screen: "M3 5h18v12H3zM8 21h8",
  eye: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  hide: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0M4 21 20 3",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3 5M17 6h3c0 3-1 5-3 5M12 15v5M8 20h8",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 22 }: { name: IconName; size?: number }) {
  return (
    <svg class="ui-icon" viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  disabled?: boolean;
}

export function IconButton({ icon, label, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="button icon" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
