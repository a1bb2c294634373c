import assert from "node:assert/strict";
import { test } from "node:test";
import { keeperOf } from "../../../plugin/web/api/library-source";
import { Outbox } from "../../../plugin/web/model/outbox";
import { settle, unanswered } from "./samples.mjs";

test("what failed is sent again, in its newest form, and a refusal holds nothing up", async () => {
  const [sent, refused] = [[], []];
  const outbox = new Outbox((cause) => refused.push(cause));
  outbox.send("notes", () => Promise.reject(new Error("no answer")));
  outbox.send("other", () => Promise.reject(new Error("no such game", { cause: 404 })));
  outbox.send("looks", async () => sent.push("looks"));
  await outbox.settled();
  assert.deepEqual([outbox.fault.value, outbox.isEmpty.value, sent], ["no answer", false, []]);
  outbox.send("notes", async () => sent.push("notes"));
  await outbox.settled();
  assert.deepEqual(
    [outbox.fault.value, outbox.isEmpty.value, sent, refused],
    ["", true, ["notes", "looks"], ["no such game"]],
  );
});

test("an edit that was made during a merge is merged too", async () => {
  const send = unanswered();
  const keep = keeperOf({ server: { send }, outbox: new Outbox(assert.fail) }, async () => ({
    path: "games/1",
    basis: "old",
  }));
  const merged = [];
  keep.save("first", (line) => merged.push(line));
  await settle();
  keep.save("second", (line) => merged.push(line));
  send.calls[0].answer({ merged: true, basis: "theirs", line: "first and theirs" });
  await settle();
  assert.deepEqual(send.calls[1].given[2], { line: "second", basis: "old" });
  send.calls[1].answer({ merged: true, basis: "new", line: "all" });
  await settle();
  assert.deepEqual(merged, ["all"]);
});
