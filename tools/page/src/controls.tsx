// Labelled controls for settings, and messages.
import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { WholeSetting } from "./link";

/** It scrolls into view when it appears, since on a phone it may be far from what was tapped. */
export function Problem({ text }: { text: string | undefined }) {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [text]);
  return text ? (
    <p ref={element} role="alert" class="problem">
      {text.charAt(0).toUpperCase() + text.slice(1)}
    </p>
  ) : null;
}

interface Labelled<T> {
  label: ComponentChildren;
  setting: Signal<T>;
  onChange?: () => void;
}

export function Choice<T extends string>({
  label,
  setting,
  choices,
  onChange,
}: Labelled<T> & { choices: Record<T, string> }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        value={setting.value}
        onChange={(event) => {
          setting.value = event.currentTarget.value as T;
          onChange?.();
        }}
      >
        {Object.entries<string>(choices).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A number that the setting does not allow is refused, with the reason. */
export function Whole({ label, setting, onChange }: Labelled<number> & { label: string; setting: WholeSetting }) {
  const [refusal, setRefusal] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  // The field is written only when the setting changes, so that drawing the view again spares what is being typed.
  useLayoutEffect(() => void (field.current && (field.current.valueAsNumber = setting.value)), [setting.value]);
  const take = (input: HTMLInputElement) => {
    if (setting.nearest(input.valueAsNumber) !== input.valueAsNumber) {
      input.valueAsNumber = setting.value;
      return setRefusal(`${label} must be ${setting.rule}, so it stays at ${setting.value}.`);
    }
    setting.value = input.valueAsNumber;
    onChange?.();
  };
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <input
          ref={field}
          type="number"
          min={setting.least}
          max={setting.most}
          step={setting.step}
          onInput={() => setRefusal(undefined)}
          onChange={(event) => take(event.currentTarget)}
        />
      </label>
      <Problem text={refusal} />
    </>
  );
}

export function Toggle({ label, setting, onChange }: Labelled<boolean>) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={setting.value}
        onChange={(event) => {
          setting.value = event.currentTarget.checked;
          onChange?.();
        }}
      />
      {label}
    </label>
  );
}

/** It is never `disabled`, which would take the keyboard's focus away from it. */
export function Action({ label, sign, act }: { label: string; sign?: string; act: false | (() => void) }) {
  return (
    <button
      type="button"
      aria-label={sign && label}
      title={sign && label}
      aria-disabled={!act}
      onClick={act || undefined}
    >
      {sign ?? label}
    </button>
  );
}
