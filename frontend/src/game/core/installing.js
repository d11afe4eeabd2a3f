import { queryString, ROOT } from "./address.js";
import { SITE_NAME, WORKER_PATH } from "./site.js";

/**
 * Has the service worker keep a copy of the game's files. Browsers allow that only over HTTPS and
 * on localhost, and not in every private window. The game does well without.
 */
export function keepShellOffline() {
  // A new address installs the worker anew, and so a renamed site gets a new copy of its page.
  const address = WORKER_PATH + queryString({ site: SITE_NAME });
  // The page's security policy takes no plain string as a script's address.
  const policy = window.trustedTypes?.createPolicy("shell", { createScriptURL: () => address });
  const script = policy?.createScriptURL(address) ?? address;
  /** @type {RegistrationOptions} */
  const options = { scope: ROOT.href, updateViaCache: "all" };
  navigator.serviceWorker?.register(script, options).catch(() => {});
}
