import type { Ref } from "preact";
import { Table } from "../controls";

const KEYS = {
  "← →, Home, End": "Step through the moves",
  "↑ ↓": "Change to another variation",
  "N, P": "Go to the next or the previous key moment",
  Esc: "Go back to the game",
  G: "Start the guided review",
  L: "Turn the engine on or off",
  X: "Show the threat",
  F: "Flip the board",
  M: "Type a move",
  C: "Write a comment",
  Delete: "Delete your move, and all after it",
  "Ctrl+Z": "Undo",
};

export function KeyList({ dialog }: { dialog: Ref<HTMLDialogElement> }) {
  return (
    <dialog ref={dialog} class="card keys" aria-label="Keys" onKeyDown={(event) => event.stopPropagation()}>
      <Table kind="" headings={["Key", "What it does"]}>
        {Object.entries(KEYS).map(([key, text]) => (
          <tr>
            <th scope="row">{key}</th>
            <td>{text}</td>
          </tr>
        ))}
      </Table>
      <form method="dialog">
        <button type="submit">Close</button>
      </form>
    </dialog>
  );
}
