/** Strokes in a square of 24. */
const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  play: "M8 5l11 7-11 7z",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  edit: "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3",
  remove: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-4",
  threat: "M12 5a7 7 0 100 14 7 7 0 000-14zM12 2v6M12 16v6M2 12h6M16 12h6",
  plus: "M12 5v14M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  settings: "M4 7h8m4 0h4M4 17h3m4 0h9M14 5a2 2 0 100 4 2 2 0 000-4zM9 15a2 2 0 100 4 2 2 0 000-4z",
  quit: "M12 3v9M7 6a8 8 0 1010 0",
  move: "M7 4l11 9-5 1 2.5 5.5-2 1L11 15l-4 3z",
  board: "M4 4h16v16H4zM12 4v16M4 12h16",
};
export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  href?: string;
  onClick?: () => unknown;
  disabled?: boolean;
  pressed?: boolean;
}

/** A link, if it has an address. */
export function IconButton({ icon, label, shortcut, href, pressed, ...rest }: IconButtonProps) {
  const shared = { class: "icon-button", "aria-label": label, title: shortcut ? `${label} (${shortcut})` : label };
  return href ? (
    <a {...shared} href={href}>
      <Icon name={icon} />
    </a>
  ) : (
    <button type="button" {...shared} {...rest} aria-pressed={pressed}>
      <Icon name={icon} />
    </button>
  );
}

export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 64 64" aria-hidden="true">
      <rect width="64" height="64" rx="10" fill="#14609a" />
      <path d="M8 8h24v48h24V32H8z" fill="#ebe8db" />
      <circle cx="44" cy="20" r="8.5" fill="#ff9f43" />
    </svg>
  );
}
