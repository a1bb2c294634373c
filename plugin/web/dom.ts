export type Child = Node | string | number | false | null | undefined;
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => void)>;

/** Strings become text nodes, never markup. */
export function fill<Made extends Element>(element: Made, attributes: Attributes, ...children: (Child | Child[])[]) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  const shown = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Child | Child[])[]
) {
  return fill(document.createElement(tag), attributes, ...children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: (Child | Child[])[]) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
}

export function byId(id: string) {
  return document.getElementById(id) as HTMLElement;
}

export function button(text: Child, onclick: () => void, attributes: Attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, text);
}

export function linkButton(text: string, href: string, isPrimary = false) {
  return html("a", { class: isPrimary ? "button primary" : "button", href }, text);
}

/** `options` are values with their texts. */
export function select(options: string[][], chosen: string, onchange?: (value: string) => void) {
  const element = html(
    "select",
    { onchange: () => onchange?.(element.value) },
    options.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );
  return element;
}

export function labelled(text: string, control: HTMLElement) {
  return html("label", { class: "field" }, html("span", {}, text), control);
}

export function form(onsubmit: () => void, attributes: Attributes, ...children: (Child | Child[])[]) {
  return html(
    "form",
    {
      ...attributes,
      onsubmit: (event: Event) => {
        event.preventDefault();
        onsubmit();
      },
    },
    ...children,
  );
}

/** A button, and the hidden input that it opens. */
export function filePicker(text: string, take: (files: File[]) => void, multiple = false) {
  const input = html("input", { type: "file", hidden: true, multiple });
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  });
  return [button(text, () => input.click()), input];
}

export function table(headings: Child[], rows: HTMLElement[], kind: string) {
  const head = html(
    "tr",
    {},
    headings.map((text) => html("th", { scope: "col" }, text)),
  );
  return html("table", { class: kind }, html("thead", {}, head), html("tbody", {}, rows));
}

/** Lists `items` so many at a time. Returns the button that shows the next ones. */
export function inPortions<Item>(list: HTMLElement, items: Item[], size: number, show: (item: Item) => HTMLElement) {
  const waiting = [...items];
  const more = button("Show more", showMore);
  function showMore() {
    list.append(...waiting.splice(0, size).map(show));
    more.hidden = waiting.length === 0;
  }
  list.replaceChildren();
  showMore();
  return more;
}

export function waitingNote(text: string) {
  return html("p", { class: "waiting", role: "status" }, text);
}

/** For a screen that is empty or has failed. */
export function notice(title: string, text: string, ...actions: Child[]) {
  return html(
    "section",
    { class: "card notice" },
    html("h1", {}, title),
    html("p", {}, text),
    html("p", { class: "actions" }, actions),
  );
}

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
