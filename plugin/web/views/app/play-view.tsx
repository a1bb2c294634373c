import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { outcomeText, PlayedGame } from "../../model/play";
import { turnAfter } from "../../model/position";
import { sceneOf } from "../../model/scene";
import { goTo, link } from "../address";
import { Await, Button, Fault, LinkButton, Waiting } from "../controls";
import { useAnswer, useKeys, useModel } from "../hooks";
import { IconButton } from "../icons";
import { TypingForm } from "../notation";
import { centreCurrentMove } from "../review/move-list";
import { PlayerBar, Stage } from "../stage";
import { useLibrary } from "./errand";

const TICK = 100; // milliseconds

function Player({ game, isWhite }: { game: PlayedGame; isWhite: boolean }) {
  const ticks = useSignal(0);
  const isRunning = game.isRunning(isWhite);
  useLayoutEffect(() => {
    const timer = isRunning ? setInterval(() => [game.tick(), ++ticks.value], TICK) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  void ticks.value;
  const { name, rating } = game.play.value.sides[isWhite ? 0 : 1];
  return (
    <PlayerBar
      isWhite={isWhite}
      name={name}
      remark={isWhite === game.isUserWhite || game.play.value.against !== null ? rating : `${rating} on Lichess`}
      fen={game.fens.value.at(game.viewed.value ?? -1)}
      clock={game.clockOf(isWhite)}
      isRunning={isRunning}
    />
  );
}

function ScoreSheet({ game, shown }: { game: PlayedGame; shown: number }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => centreCurrentMove(list.current), [shown]);
  return (
    <div ref={list} class="card moves" tabIndex={0} role="group" aria-label="Moves">
      <div class="rows">
        {game.moves.value.map(({ san }, ply) => {
          const { white, number } = turnAfter(game.play.value.fen, ply);
          return (
            <>
              {(white || ply === 0) && <span class="number">{parseInt(number)}</span>}
              {!white && ply === 0 && <span class="gap">…</span>}
              <button
                type="button"
                class="move"
                tabIndex={-1}
                aria-current={shown === ply + 1}
                onClick={() => game.look(ply + 1)}
              >
                {san}
              </button>
            </>
          );
        })}
      </div>
    </div>
  );
}

function UnderWay({ game }: { game: PlayedGame }) {
  const isResigning = useSignal(false);
  const last = game.moves.value.at(-1);
  if (isResigning.value)
    return (
      <>
        <h2>Resign the game?</h2>
        <p class="actions">
          <Button primary onClick={() => [game.resign(), (isResigning.value = false)]}>
            Yes, resign
          </Button>
          <Button onClick={() => (isResigning.value = false)}>Play on</Button>
        </p>
      </>
    );
  return (
    <>
      {game.isUsersTurn.value ? (
        <h2>
          {last && <span class="unseen">{last.san}. </span>}
          {game.viewed.value === undefined ? "Your move" : "You are looking back"}
        </h2>
      ) : (
        <h2 class="thinking">Your opponent is thinking…</h2>
      )}
      {game.offer.isOpen.value && <Waiting>Your opponent considers the draw…</Waiting>}
      {game.remark.value && <p>{game.remark.value}</p>}
      <Fault text={game.offer.fault.value} />
      <Fault text={game.exchange.fault.value} retry={() => game.send()} />
      <p class="actions">
        <Button disabled={!game.canTakeBack.value} onClick={() => game.takeBack()}>
          Take back
        </Button>
        <Button disabled={!game.isUsersTurn.value || game.remark.value !== ""} onClick={() => game.offerDraw()}>
          Offer a draw
        </Button>
        <Button onClick={() => (isResigning.value = true)}>Resign</Button>
      </p>
    </>
  );
}

function Ended({ play }: { play: Play }) {
  const library = useLibrary();
  const rating = play.sides[play.side === "white" ? 1 : 0].rating;
  const review = () => library.refresh().then(() => goTo(`game/${play.game}`, { player: play.player }));
  return (
    <>
      <h2>{outcomeText(play)}</h2>
      <p class="quiet">
        {play.game === null
          ? "It was too short to keep."
          : "It is kept among your games, and does not count for your plan."}
      </p>
      <p class="actions">
        {play.game !== null && (
          <Button primary onClick={() => library.attempt(review())}>
            Review the game
          </Button>
        )}
        <LinkButton
          href={link("play", {
            side: play.side === "white" ? "black" : "white",
            rating: play.against === null && rating,
            against: play.against,
          })}
        >
          New game
        </LinkButton>
      </p>
    </>
  );
}

function Game({ first }: { first: Play }) {
  const { server } = useLibrary();
  const thinkKey = (plies: number) => `think ${first.id} ${plies}`;
  const game = useModel(() => {
    const path = `plays/${first.id}`;
    return new PlayedGame(
      first,
      {
        put: (change) => server.send("PUT", path, change),
        reply: (signal) => server.ask(`${path}/reply`, { signal }),
        offerDraw: (signal) => server.ask(`${path}/draw`, { method: "POST", signal }),
      },
      {
        now: () => performance.now() / 1000,
        wait: (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds)),
      },
      Number(localStorage.getItem(thinkKey(first.moves.length))),
    );
  });
  // The clock stands while the user is away, and gives nothing back.
  const keepThink = () => game.spent > 0 && localStorage.setItem(thinkKey(game.moves.value.length), String(game.spent));
  useLayoutEffect(() => {
    localStorage.removeItem(thinkKey(first.moves.length));
    window.addEventListener("pagehide", keepThink);
    return () => [window.removeEventListener("pagehide", keepThink), keepThink(), game.leave()];
  }, []);
  const flipped = useSignal(!game.isUserWhite);
  const [play, moves] = [game.play.value, game.moves.value];
  const shown = game.viewed.value ?? moves.length;
  const flip = () => (flipped.value = !flipped.value);
  const step = (by: number) => game.look(shown + by);
  useKeys({
    f: flip,
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    Home: () => game.look(0),
    End: () => game.look(Infinity),
  });
  const opponent = play.sides[game.isUserWhite ? 1 : 0];
  const onMove = (move: Step) => game.move(move);
  const control = play.control && `${play.control.base / 60}+${play.control.increment}`;
  return (
    <Stage
      kind="plain playing"
      scene={{ ...sceneOf(game.fens.value[shown], flipped.value, moves[shown - 1]), premove: game.premove.value }}
      legal={game.movable.value}
      onPress={() => (game.premove.value = undefined)}
      onMove={onMove}
      players={[<Player game={game} isWhite />, <Player game={game} isWhite={false} />]}
    >
      <div class="heading">
        <div>
          <h1>
            {play.against === null
              ? `Against a player rated ${opponent.rating}`
              : `Against the ${opponent.name.replace("Model", "model")}`}
          </h1>
          <p class="quiet">{[control ?? "No clock", play.opening].filter(Boolean).join(" · ")}</p>
        </div>
        <IconButton icon="flip" label="Flip" shortcut="F" onClick={flip} />
      </div>
      <ScoreSheet game={game} shown={shown} />
      <div class="controls">
        <div class="steps">
          <IconButton icon="first" label="First position" onClick={() => game.look(0)} />
          <IconButton icon="back" label="Back" onClick={() => step(-1)} />
          <IconButton icon="forward" label="Forward" onClick={() => step(1)} />
          <IconButton icon="last" label="Last position" onClick={() => game.look(Infinity)} />
        </div>
        {!game.isOver.value && <TypingForm legal={game.legal.value} onMove={onMove} />}
      </div>
      <section class="card moment-panel" aria-live="polite">
        {game.isOver.value ? <Ended play={play} /> : <UnderWay game={game} />}
      </section>
    </Stage>
  );
}

export function PlayView({ id }: { id: number }) {
  const { server } = useLibrary();
  const asked = useAnswer(() => server.ask<Play>(`plays/${id}`));
  return <Await asked={asked}>{(play) => <Game first={play} />}</Await>;
}
