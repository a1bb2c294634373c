// Work that goes on behind, and what the user should know of it.

import { isFetching, type Library } from "../../model/library";
import { counted, sentence } from "../../model/words";
import { goTo, link } from "../address";
import { Button, LinkButton } from "../controls";
import { useLibrary } from "./errand";

/** It stands in the header, so that the board does not move when it comes and goes. */
export function ReviewProgress() {
  const library = useLibrary();
  const { paused } = library.state.value.settings;
  const sum = (count: "reviewed" | "waiting" | "outdated") =>
    library.players.reduce((all, player) => all + player[count], 0);
  const [reviewed, waiting, outdated] = [sum("reviewed"), sum("waiting"), sum("outdated")];
  if (waiting === 0 && !paused) return null;
  const again = outdated === 0 ? "" : outdated === waiting ? " again" : `, ${outdated} of them again`;
  return (
    <div class="reviewing">
      <progress aria-label="Games reviewed" max={Math.max(reviewed + waiting, 1)} value={reviewed} />
      <span>{`${counted(waiting, "game")} to review${again}${paused ? ", paused" : ""}`}</span>
      <Button class="plain" onClick={() => library.attempt(library.putSettings({ paused: !paused }))}>
        {paused ? "Go on" : "Pause"}
      </Button>
    </div>
  );
}

function fetchText(player: Player) {
  const status = player.accounts.map((account) => account.status).find(Boolean);
  return `Getting the games of ${player.name}${status ? `: ${status}` : "…"}`;
}

function faultText({ state: { value: state }, isConnected, outbox }: Library) {
  if (outbox.fault.value)
    return `Your last changes are not saved yet, so keep this tab open. ${sentence(outbox.fault.value)}`;
  if (!isConnected.value) return "Blindspot has stopped. Your games are safe. Start it again, and it opens a new tab.";
  if (state.fault && !(state.loss && state.fault.startsWith(state.loss)))
    return `The reviews wait, and go on by themselves once this is mended: ${sentence(state.fault)}`;
  const failed = state.players
    .flatMap(({ accounts, opponent }) => (opponent ? [] : accounts))
    .find((account) => account.failed && !account.asked);
  if (failed) return `The games of ${failed.source} wait, and will be fetched again: ${sentence(failed.message)}`;
  return state.backups.fault && `No backup can be made: ${sentence(state.backups.fault)}`;
}

export async function restoreBackup(library: Library, name: string) {
  await library.restoreBackup(name);
  goTo("home");
}

function LossOffer() {
  const library = useLibrary();
  const { loss, backups } = library.state.value;
  const [day] = backups.days;
  return (
    <div class="strip offer" role="alert">
      <span class="grows">
        <strong>{sentence(loss)}</strong> {day ? `The last backup is of ${day}.` : "There is no backup."}
      </span>
      {day && (
        <Button primary onClick={() => library.attempt(restoreBackup(library, day))}>
          Restore the backup
        </Button>
      )}
      <LinkButton href={link("students")}>Restore an export</LinkButton>
      <Button onClick={() => library.attempt(library.change("DELETE", "loss"))}>Start afresh</Button>
    </div>
  );
}

export function Strips() {
  const library = useLibrary();
  const fetching = library.players.filter(isFetching);
  const fault = faultText(library);
  const { texts, actions } = library.message.value;
  const cancel = () => fetching.forEach(({ id }) => library.attempt(library.change("DELETE", `players/${id}/fetch`)));
  return (
    <aside class="strips" aria-label="Progress and messages">
      {library.state.value.loss && <LossOffer />}
      {fetching.length > 0 && (
        <div class="strip">
          <span class="grows">{fetching.map(fetchText).join(" ")}</span>
          <Button onClick={cancel}>Cancel</Button>
        </div>
      )}
      {fault && (
        <p class="strip wrong" role="alert">
          {fault}
        </p>
      )}
      <div role="status">
        {texts.length > 0 && (
          <div class="strip">
            <ul class="grows" tabIndex={texts.length > 3 ? 0 : undefined}>
              {texts.map((text) => (
                <li>{sentence(text)}</li>
              ))}
            </ul>
            {actions.map(({ text, run }) => (
              <Button onClick={() => library.attempt(run())}>{text}</Button>
            ))}
            <Button onClick={() => library.tell([])}>Dismiss</Button>
          </div>
        )}
      </div>
    </aside>
  );
}
