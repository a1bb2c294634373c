// What is around every view: the tabs, the theme and the pieces.

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Appearance } from "../api/source";
import { PieceSet } from "../board/piece-sets";
import { link, visit } from "./address";
import { AppearanceContext } from "./hooks";
import { Icon, IconButton, Logo } from "./icons";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkSystem.matches);
darkSystem.addEventListener("change", () => (systemIsDark.value = darkSystem.matches));

interface FrameProps {
  appearance: Appearance;
  /** Texts by their paths. */
  tabs: Record<string, string>;
  tab: string;
  /** Beside the tabs, and at their very end. */
  menu?: ComponentChildren;
  exit?: ComponentChildren;
  strips?: ComponentChildren;
  children: ComponentChildren;
}

export function Frame({ appearance, tabs, tab, menu, exit, strips, children }: FrameProps) {
  const { theme, looks } = appearance;
  const isDark = theme.value === "system" ? systemIsDark.value : theme.value === "dark";
  const isOpen = useSignal(false);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("night", isDark);
    document.documentElement.dataset.board = looks.value.board;
  }, [isDark, looks.value.board]);
  useLayoutEffect(() => {
    isOpen.value = false;
    main.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, [visit.value]);
  return (
    <AppearanceContext.Provider value={appearance}>
      <PieceSet name={looks.value.pieces} />
      <header class={`top${isOpen.value ? " open" : ""}${Object.keys(tabs).length > 4 ? " folding" : ""}`}>
        <a class="brand" href={link("")} aria-label="Blindspot">
          <Logo />
          <span>Blindspot</span>
        </a>
        <button
          type="button"
          class="unfold"
          aria-expanded={isOpen.value}
          onClick={() => (isOpen.value = !isOpen.value)}
        >
          {tabs[tab] ?? "Menu"}
          <Icon name={isOpen.value ? "close" : "menu"} />
        </button>
        <div class="folded">
          <nav aria-label="Views">
            {Object.entries(tabs).map(([path, text]) => (
              <a href={link(path)} aria-current={path === tab ? "page" : undefined}>
                {text}
              </a>
            ))}
          </nav>
          <div class="menu">
            {menu}
            <IconButton
              icon="theme"
              label="Switch between light and dark"
              onClick={() => appearance.change({ theme: isDark ? "light" : "dark" })}
            />
            <IconButton icon="settings" label="Settings" href={link("settings")} />
            {exit}
          </div>
        </div>
      </header>
      {strips}
      <main ref={main} key={visit.value} tabIndex={-1}>
        {children}
      </main>
    </AppearanceContext.Provider>
  );
}
