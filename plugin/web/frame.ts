// What is around every view: the tabs, the theme, and the change from one view to the next.

import { currentAddress, leaveView, untilLeft } from "./address";
import { button, byId, fill, html, linkButton, notice, waitingNote } from "./dom";
import { causeOf, sentence } from "./words";

export type Theme = "system" | "light" | "dark";

const PATIENCE = 200; // milliseconds until a view says that it is loading

const systemIsDark = window.matchMedia("(prefers-color-scheme: dark)");

export function useTheme(stored: Theme, store: (theme: Theme) => void) {
  let theme = stored;
  const isDark = () => (theme === "system" ? systemIsDark.matches : theme === "dark");
  const apply = () => document.documentElement.classList.toggle("night", isDark());
  systemIsDark.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    theme = isDark() ? "light" : "dark";
    apply();
    store(theme);
  });
  apply();
}

/** `tabs` are texts by their paths. */
export function showTabs(tabs: Record<string, string>, current: string) {
  fill(
    byId("tabs"),
    {},
    Object.entries(tabs).map(([path, text]) =>
      html("a", { href: `#/${path}`, "aria-current": path === current && "page" }, text),
    ),
  );
}

export function failureView(error: unknown, retry: () => void, title = "That did not work") {
  return notice(
    title,
    sentence(causeOf(error)),
    button("Try again", retry, { class: "primary" }),
    linkButton("To the first screen", "#/"),
  );
}

/** Shows the view of each address. Returns the function that shows the present one anew. */
export function followAddress(viewOf: (path: string[]) => Promise<HTMLElement>) {
  async function show() {
    leaveView();
    const signal = untilLeft();
    const { path } = currentAddress();
    const timer = setTimeout(
      () =>
        signal.aborted || fill(byId("view"), {}, waitingNote(path[0] === "game" ? "Reviewing the game…" : "Loading…")),
      PATIENCE,
    );
    const view = await viewOf(path).catch((error) =>
      failureView(error, show, path[0] === "game" ? "The review cannot be shown" : undefined),
    );
    clearTimeout(timer);
    if (signal.aborted) return;
    fill(byId("view"), {}, view).focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }
  window.addEventListener("hashchange", show);
  show();
  return show;
}
