import { useSignal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Appearance } from "../api/source";
import { Question } from "../model/question";

export const AppearanceContext = createContext<Appearance | undefined>(undefined);

export function useAppearance() {
  return useContext(AppearanceContext) as Appearance;
}

/** Made once for each time that the view is shown. */
export function useModel<Model>(make: () => Model) {
  return useMemo(make, []);
}

/** It is cancelled when the view is left. */
export function useQuestion<Answer = void>() {
  const question = useModel(() => new Question<Answer>());
  useLayoutEffect(() => () => question.cancel(), []);
  return question;
}

export interface Asked<Answer> {
  question: Question<Answer>;
  again(): void;
}

/** Asks now, and again whenever one of `inputs` changes. */
export function useAnswer<Answer>(
  work: (cancelled: AbortSignal) => Promise<Answer>,
  inputs: unknown[] = [],
): Asked<Answer> {
  const question = useQuestion<Answer>();
  const again = () => void question.ask(work);
  useLayoutEffect(again, inputs);
  return { question, again };
}

/** Whether the view is still shown. */
export function useIsShown() {
  const isShown = useRef(true);
  useLayoutEffect(() => () => void (isShown.current = false), []);
  return isShown;
}

/** While the view is shown. The listener is always the newest. */
export function useDocumentEvent<Type extends keyof DocumentEventMap>(
  type: Type,
  listener: (event: DocumentEventMap[Type]) => void,
) {
  const newest = useRef(listener);
  newest.current = listener;
  useLayoutEffect(() => {
    const call = (event: DocumentEventMap[Type]) => newest.current(event);
    document.addEventListener(type, call);
    return () => document.removeEventListener(type, call);
  }, []);
}

/** Keys of this view, unless they are typed into a field or used by the board. Letters are given small, as in "ctrl+z". */
export function useKeys(actions: Record<string, (() => unknown) | false | undefined>) {
  useDocumentEvent("keydown", (event) => {
    const field = event.target instanceof Element ? event.target : document.body;
    // Keys that type nothing pass through the empty field for moves.
    const passes = event.key.length > 1 && field.matches(".typing input:placeholder-shown");
    const isTyped = field.matches("input:not([type=checkbox]), select, textarea") && !passes;
    const key =
      (event.ctrlKey || event.metaKey ? "ctrl+" : "") + (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const action = Object.hasOwn(actions, key) && actions[key];
    if (event.defaultPrevented || isTyped || event.altKey || !action) return;
    event.preventDefault();
    action();
  });
}

/** So many items at a time. `more` is absent once all are shown. */
export function usePortions<Item>(items: Item[], size: number) {
  const portions = useSignal(1);
  const shown = items.slice(0, portions.value * size);
  return { shown, more: shown.length < items.length ? () => ++portions.value : undefined };
}

/** Gives the focus to the element whenever one of `inputs` changes, unless the user is typing moves. */
export function useFocus<Target extends HTMLElement>(inputs: unknown[], evenIfTyping = false) {
  const target = useRef<Target>(null);
  useLayoutEffect(() => {
    // After the pointer's own events, which would take the focus back.
    const timer = setTimeout(() => {
      if (evenIfTyping || !document.activeElement?.matches("input")) target.current?.focus({ preventScroll: true });
    });
    return () => clearTimeout(timer);
  }, inputs);
  return target;
}
