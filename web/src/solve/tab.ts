/** Values that only this tab sees. They outlast a reload, unless storage is blocked or full. */

const PREFIX = "tilewise:";
const values = new Map<string, string>();

export function recallInTab(key: string): string | null {
  try {
    return values.get(key) ?? sessionStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function keepInTab(key: string, value: string): void {
  values.set(key, value);
  try {
    sessionStorage.setItem(PREFIX + key, value);
  } catch {
    // The warning that `localStorage` gives covers this too.
  }
}
