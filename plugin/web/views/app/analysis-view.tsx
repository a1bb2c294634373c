import { useSignal } from "@preact/signals";
import { keeperOf } from "../../api/library-source";
import type { Study } from "../../api/source";
import { Analysis } from "../../model/analysis";
import { link, queryValue } from "../address";
import { Await, LinkButton, TextInput } from "../controls";
import { useAnswer, useModel } from "../hooks";
import { IconButton } from "../icons";
import { AnalysisBoard } from "../review/analysis-board";
import { SaveButton, usePlaceInAddress } from "../review/game-view";
import { useLibrary } from "./errand";

interface AnalysisProps {
  study: Study;
  player?: Player;
  ply: number;
}

/** With an id of 0 the sheet is new, and enters the library with its first change. */
function Sheet({ study, player, ply, sheet }: AnalysisProps & { sheet: Sheet }) {
  const library = useLibrary();
  const { server, outbox } = library;
  const [id, title] = [useSignal(sheet.id), useSignal(sheet.title)];
  const { open, analysis } = useModel(() => {
    let stored = sheet;
    async function opened() {
      if (stored.id === 0)
        stored = (await server.ask<Schemas["AddedAnalyses"]>("analyses", { method: "POST", query: { fen: sheet.fen } }))
          .first;
      id.value = stored.id;
      return { path: `analyses/${stored.id}`, basis: stored.basis };
    }
    return {
      open: opened,
      analysis: new Analysis(
        sheet.fen,
        sheet.line,
        undefined,
        keeperOf(library, sheet.id ? { path: `analyses/${sheet.id}`, basis: sheet.basis } : opened),
      ),
    };
  });
  usePlaceInAddress(analysis, ply, (at) => `analysis/${id.value}/${at}`);

  function rename(text: string) {
    title.value = text;
    outbox.send("title", async () => server.send("PUT", (await open()).path, { title: text }));
  }
  async function pgn() {
    // Moves that came in the address are not yet the user's.
    if (analysis.cursor.value.origin === "shown") analysis.play();
    outbox.send("opening", open);
    await outbox.settled();
    return server.askText(`analyses/${id.value}/pgn`);
  }

  const known = library.me ?? player;
  const editor = link("editor", { fen: analysis.cursor.value.fen });
  return (
    <AnalysisBoard
      analysis={analysis}
      study={study}
      rating={known && !known.rating.assumed ? { rating: known.rating.value, scale: known.rating.scale } : {}}
      heading={
        <h1>
          <span class="unseen">Analysis board</span>
          <TextInput
            class="title"
            aria-label="Title"
            placeholder="Name this analysis"
            value={title.value}
            onInput={(event) => rename(event.currentTarget.value)}
          />
        </h1>
      }
      tools={
        <>
          <SaveButton name={title.value || "analysis"} pgn={pgn} />
          <IconButton icon="board" label="Set up a position" href={editor} />
        </>
      }
      introduction={
        <>
          <h2>Analysis board</h2>
          <p class="note">Move any piece, for either side. Each move gets its verdict, and all that you do is kept.</p>
          <p class="actions">
            <LinkButton href={link("analyses")}>Open another</LinkButton>
          </p>
        </>
      }
    />
  );
}

export function AnalysisView({ id, ...props }: AnalysisProps & { id?: number }) {
  const { server, outbox } = useLibrary();
  const asked = useAnswer(async (): Promise<Sheet> => {
    await outbox.settled();
    if (id) return server.ask(`analyses/${id}/notes`);
    const { start } = await server.ask<Choices>("moves", { query: { fen: queryValue("fen") } });
    return { id: 0, title: "", fen: start, line: { before: "", moves: [], after: "" }, basis: "", merged: false };
  });
  return <Await asked={asked}>{(sheet) => <Sheet {...props} sheet={sheet} />}</Await>;
}
