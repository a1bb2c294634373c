import { type Mark, MARKS } from "../model/marks";

/** For the marks that have no sign, in a square of 24. */
const SHAPES: Partial<Record<Mark, string>> = {
  best: "M12 5l2.1 4.5 4.9.6-3.6 3.4.9 4.9L12 16l-4.3 2.4.9-4.9L5 10.1l4.9-.6z",
  book: "M5.5 7.5c2.2-.8 4.2-.6 5.9.7v9c-1.7-1.1-3.7-1.3-5.9-.7zm13 0v9c-2.2-.6-4.2-.4-5.9.7v-9c1.7-1.3 3.7-1.5 5.9-.7z",
  only: "M7 7h10v10H7zm2.2 2.2v5.6h5.6V9.2z",
  miss: "M8.5 6.7 12 10.2l3.5-3.5 1.8 1.8-3.5 3.5 3.5 3.5-1.8 1.8-3.5-3.5-3.5 3.5-1.8-1.8 3.5-3.5-3.5-3.5z",
};

/** Each has a shape or a sign of its own, so that none is told by colour alone. */
export function Badge({ mark, ...place }: { mark: Mark; x?: number; y?: number; width?: number; height?: number }) {
  return (
    <svg class={`badge ${mark}`} viewBox="0 0 24 24" aria-hidden="true" {...place}>
      <circle cx="12" cy="12" r="11.5" />
      {SHAPES[mark] ? (
        <path d={SHAPES[mark]} fill-rule="evenodd" />
      ) : (
        <text x="12" y="17" text-anchor="middle">
          {MARKS[mark].sign}
        </text>
      )}
    </svg>
  );
}
