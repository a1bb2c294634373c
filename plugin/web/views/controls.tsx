// The parts that every screen is made of.

import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { link } from "./address";
import type { Asked } from "./hooks";

type Parent = { children?: ComponentChildren };

export function Button({ primary, ...rest }: JSX.IntrinsicElements["button"] & { primary?: boolean }) {
  return <button type="button" class={primary ? "primary" : undefined} {...rest} />;
}

export function Submit({ children }: Parent) {
  return (
    <button type="submit" class="primary">
      {children}
    </button>
  );
}

export function LinkButton({ primary, ...rest }: JSX.IntrinsicElements["a"] & { primary?: boolean }) {
  return <a class={primary ? "button primary" : "button"} {...rest} />;
}

export function More({ show }: { show?: () => void }) {
  return show ? <Button onClick={show}>Show more</Button> : null;
}

type SelectProps = Omit<JSX.IntrinsicElements["select"], "onChange"> & {
  /** Values with their texts. */
  options: string[][];
  chosen?: string;
  onChange?: (value: string) => void;
};

export function Select({ options, chosen, onChange, ...rest }: SelectProps) {
  return (
    <select {...rest} onChange={(event) => onChange?.(event.currentTarget.value)}>
      {options.map(([value, text]) => (
        <option key={value} value={value} selected={value === chosen}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** One of a few, all in view. */
export function Choice<Value extends string>(props: {
  label: string;
  options: [Value, ComponentChildren][];
  chosen: string;
  onChange: (value: Value) => void;
}) {
  return (
    <fieldset class="choice">
      <legend>{props.label}</legend>
      {props.options.map(([value, text]) => (
        <label key={value}>
          <input
            type="radio"
            name={props.label}
            checked={value === props.chosen}
            onChange={() => props.onChange(value)}
          />
          <span>{text}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function Field({ label, children }: Parent & { label: string }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function TextInput(props: JSX.IntrinsicElements["input"]) {
  return <input type="text" autocomplete="off" autocapitalize="off" spellcheck={false} {...props} />;
}

type FormProps = Omit<JSX.IntrinsicElements["form"], "onSubmit"> & {
  /** Gets the fields by their names. A box without a tick is absent. */
  onSubmit: (values: Record<string, string>) => unknown;
};

export function Form({ onSubmit, ...rest }: FormProps) {
  function submit(event: JSX.TargetedEvent<HTMLFormElement>) {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
  }
  return <form {...rest} onSubmit={submit} />;
}

export function FilePicker({
  take,
  multiple,
  children,
}: Parent & { take: (files: File[]) => void; multiple?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  function onChange({ currentTarget: field }: JSX.TargetedEvent<HTMLInputElement>) {
    if (field.files?.length) take([...field.files]);
    field.value = "";
  }
  return (
    <>
      <Button onClick={() => input.current?.click()}>{children}</Button>
      <input ref={input} type="file" hidden multiple={multiple} onChange={onChange} />
    </>
  );
}

export function Table({ headings, kind, children }: Parent & { headings: ComponentChildren[]; kind: string }) {
  return (
    <table class={kind}>
      <thead>
        <tr>
          {headings.map((text) => (
            <th scope="col">{text}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function Waiting({ children }: Parent) {
  return (
    <p class="waiting" role="status">
      {children}
    </p>
  );
}

export function Fault({ text, retry }: { text?: string; retry?: () => void }) {
  if (!text) return null;
  return (
    <p class="wrong" role="alert">
      {text}{" "}
      {retry && (
        <Button class="plain" onClick={retry}>
          Try again
        </Button>
      )}
    </p>
  );
}

/** For a screen that is empty or has failed. Its children are what can be done. */
export function Notice({ title, text, children }: Parent & { title: string; text: string }) {
  return (
    <section class="card notice">
      <h1>{title}</h1>
      <p>{text}</p>
      <p class="actions">{children}</p>
    </section>
  );
}

interface AwaitProps<Answer> {
  asked: Asked<Answer>;
  doing?: string;
  failure?: string;
  children: (answer: Answer) => ComponentChildren;
}

/** A screen, once its data is there. It stays while newer data is on its way. */
export function Await<Answer>({
  asked,
  doing = "Loading…",
  failure = "That did not work",
  children,
}: AwaitProps<Answer>) {
  const { answer, fault } = asked.question;
  if (answer.value !== undefined) return <>{children(answer.value)}</>;
  if (!fault.value) return <Waiting>{doing}</Waiting>;
  return (
    <Notice title={failure} text={fault.value}>
      <Button primary onClick={asked.again}>
        Try again
      </Button>
      <LinkButton href={link("")}>To the first screen</LinkButton>
    </Notice>
  );
}

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
