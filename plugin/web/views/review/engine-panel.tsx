import type { Analysis } from "../../model/analysis";
import type { EngineView } from "../../model/engine-view";
import { scoreText, winPercent } from "../../model/score";
import { chanceText } from "../../model/words";
import { Button, Fault } from "../controls";
import { useAppearance } from "../hooks";
import { IconButton } from "../icons";
import { LineMoves, ScoreLabel } from "../notation";

/** Without a score it keeps its last height, and fades. */
export function Gauge({ score, flipped }: { score?: Score; flipped: boolean }) {
  const white = score && winPercent(score);
  const isAhead = white !== undefined && white >= 50 !== flipped;
  return (
    <div class={`gauge${flipped ? " flipped" : ""}${score ? "" : " unknown"}`} aria-hidden="true">
      <div ref={(bar) => void (white !== undefined && bar?.style.setProperty("height", `${white}%`))} />
      {score && (
        <span class={`${isAhead ? "below" : "above"} ${Number(white) >= 50 ? "on-white" : ""}`}>
          {scoreText(score)
            .replace(/[+−]/, "")
            .replace(/(\d\d)\.\d/, "$1")}
        </span>
      )}
    </div>
  );
}

export function EnginePanel({ analysis, engine }: { analysis: Analysis; engine: EngineView }) {
  const appearance = useAppearance();
  const isOn = appearance.looks.value.lines;
  const live = engine.live.value;
  const isSearching = engine.searching.isOpen.value;
  const isThreat = engine.showsThreat.value;
  const isOver = analysis.legal.value.length === 0;
  return (
    <section class={isThreat ? "card engine of-threat" : "card engine"} aria-label="Engine">
      <div class="engine-head">
        <label class="switch" title="Engine lines (L)">
          <input
            type="checkbox"
            role="switch"
            checked={isOn}
            onChange={() => appearance.change({ looks: { lines: !isOn } })}
          />
          {isOn && isThreat ? "The threat" : "Engine"}
        </label>
        {isOn && (
          <>
            <span class={isSearching ? "quiet depth searching" : "quiet depth"}>
              {isOver ? "The game is over" : live ? `Depth ${live.depth}` : isSearching && "Searching…"}
            </span>
            {!isSearching && !isOver && (
              <Button class="plain" onClick={() => engine.goDeeper()}>
                Go deeper
              </Button>
            )}
            <IconButton
              icon="threat"
              label="Show the threat"
              shortcut="X"
              pressed={isThreat}
              disabled={!engine.canShowThreat.value}
              onClick={() => engine.toggleThreat()}
            />
          </>
        )}
      </div>
      {isOn && (
        <div class="engine-lines">
          <Fault text={engine.searching.fault.value} retry={() => engine.look()} />
          {live?.lines.map(({ eval: score, moves }) => {
            const chance = engine.chanceOf(moves[0].san);
            const show = (count: number) => analysis.play(...moves.slice(0, count));
            return (
              <div class="engine-line">
                <ScoreLabel score={score} />
                <span class="pv" inert={isThreat}>
                  <LineMoves fen={engine.fen.value} steps={moves} go={show} />
                </span>
                {chance !== undefined && (
                  <span class="finds" title="A prediction, for players of this rating">
                    {chanceText(chance)} play it
                  </span>
                )}
              </div>
            );
          })}
        </div>
      )}
    </section>
  );
}
