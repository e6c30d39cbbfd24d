// Labelled controls for settings.
import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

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

/** What is typed is rounded to a multiple of `step`, and kept within the limits. */
export function Whole({
  label,
  setting,
  least,
  most,
  step = 1,
  onChange,
}: Labelled<number> & { least: number; most: number; step?: number }) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={least}
        max={most}
        step={step}
        value={setting.value}
        onChange={({ currentTarget: input }) => {
          const typed = Number.isNaN(input.valueAsNumber) ? setting.value : input.valueAsNumber;
          input.valueAsNumber = setting.value = Math.min(Math.max(Math.round(typed / step) * step, least), most);
          onChange?.();
        }}
      />
    </label>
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
    <button aria-label={sign && label} title={sign && label} aria-disabled={!act} onClick={act || undefined}>
      {sign ?? label}
    </button>
  );
}
