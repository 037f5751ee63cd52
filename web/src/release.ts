/** Keeps the page for use offline, and moves to a new release when the user is ready. */

import { button } from "./ui/controls.js";
import { notify } from "./ui/notices.js";

export async function keepOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  let isControlled = workers.controller !== null;
  // The old release's files are gone once another takes over, so every open tab moves with it.
  workers.addEventListener("controllerchange", () => {
    if (isControlled) location.reload();
    isControlled = true;
  });
  const registration = await workers.register("offline.js");
  const takeOver = (): void => registration.waiting?.postMessage("take over");
  const offer = (): void => {
    const fresh = registration.installing;
    fresh?.addEventListener("statechange", () => {
      if (fresh.state !== "installed" || !isControlled) return;
      notify("A new version is ready.", button("Update", takeOver));
    });
  };
  takeOver();
  offer();
  registration.addEventListener("updatefound", offer);
  // A tab on a phone may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
