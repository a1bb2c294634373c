import { queryText, type Request, type Server } from "./source";

const key = new URLSearchParams(location.search).get("key") ?? "";

async function askText(path: string, { query = {}, ...request }: Request = {}) {
  // The server cannot see that a request was given up, so it is told.
  const errand = request.signal && crypto.randomUUID();
  const cancel = () => askText("cancel", { method: "POST", query: { name: errand } }).catch(() => {});
  request.signal?.addEventListener("abort", cancel);
  const response = await fetch(`/api/${path}${queryText({ ...query, errand })}`, {
    ...request,
    headers: { Authorization: `Bearer ${key}` },
  })
    .catch((error) => {
      throw request.signal?.aborted ? error : new Error("Blindspot does not answer. Start it again");
    })
    .finally(() => request.signal?.removeEventListener("abort", cancel));
  if (!response.ok) throw new Error((await response.json()).error, { cause: response.status });
  return response.text();
}

export const server: Server = {
  askText,
  ask: async (path, request) => JSON.parse(await askText(path, request)),
  send: (method, path, json) => server.ask(path, { method, body: JSON.stringify(json) }),
};

/** A browser allows a site six connections, so only a tab in sight holds one. */
export function followState(onState: (state: State) => void, onLoss: () => void) {
  let stream: EventSource | undefined;
  function connect() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(`/api/events${queryText({ key })}`);
    stream.onmessage = (event) => onState(JSON.parse(event.data));
    stream.onerror = onLoss;
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}
