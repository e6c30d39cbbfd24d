// Text that stays in this browser. If the browser refuses to store it, the page still works until it is closed.
import { effect, type Signal, signal } from "@preact/signals";

type Store = "localStorage" | "sessionStorage";

export function load(name: string, store: Store = "localStorage"): string | undefined {
  try {
    return window[store].getItem(`othorro-${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(name: string, value: string, store: Store = "localStorage") {
  try {
    window[store].setItem(`othorro-${name}`, value);
  } catch (error) {
    console.warn(error);
  }
}

/** Each tab has its own. A new tab starts with the one that was changed last. */
export function inThisTab(name: string, usual: string): Signal<string> {
  const text = signal(load(name, "sessionStorage") ?? load(name) ?? usual);
  let last = text.value;
  effect(() => {
    save(name, text.value, "sessionStorage");
    if (text.value !== last) save(name, (last = text.value));
  });
  return text;
}
