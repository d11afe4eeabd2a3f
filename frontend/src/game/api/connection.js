// How things stand between this page and the server, for whoever shows it.

/**
 * Sends `change` when `waiting` does or the device goes offline or online, `signedin` when the
 * player has, and `signedout` when the server disowns the token.
 */
export const connection = Object.assign(new EventTarget(), { waiting: 0 });

const tellChange = () => connection.dispatchEvent(new Event("change"));
addEventListener("offline", tellChange);
addEventListener("online", tellChange);

/**
 * One call's part in the count of those that are kept waiting.
 * @returns {(waiting: boolean) => void}
 */
export function waitingFlag() {
  let raised = false;
  return (waiting) => {
    if (waiting === raised) return;
    raised = waiting;
    connection.waiting += waiting ? 1 : -1;
    tellChange();
  };
}
