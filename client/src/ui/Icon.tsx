const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 010 12h-3",
  play: "M7 4l13 8-13 8z",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  score: "M7 4h10v6a5 5 0 01-10 0zM7 6H3c0 3 1 5 4 5M17 6h4c0 3-1 5-4 5M12 15v5M8 20h8",
  army: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  die: "M6 3h12a3 3 0 013 3v12a3 3 0 01-3 3H6a3 3 0 01-3-3V6a3 3 0 013-3zM8 8h.1M12 12h.1M16 16h.1",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v6M12 7.5v.1",
  lock: "M6 11h12v9H6zM8 11V8a4 4 0 018 0v3",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  warn: "M12 3l10 18H2zM12 10v5M12 18v.1",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  bot: "M5 8h14v11H5zM12 8V4M9 13v1M15 13v1",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c1-8 15-8 16 0",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2z",
  screen: "M3 5h18v12H3zM8 21h8M12 17v4",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19z",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  bell: "M4 17h16l-2-3V9A6 6 0 006 9v5zM10 21h4",
};

export type IconName = keyof typeof PATHS;

/** A named icon, or a path of the caller's own on a grid of 24. */
export function Icon({ name, path }: { name?: IconName; path?: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={name ? PATHS[name] : path} />
    </svg>
  );
}
