// Making and using passkeys. The server speaks WebAuthn's JSON forms, which Safari before 18.4
// cannot read or write by itself.

import { call } from "../api/client.js";
import { about } from "../api/shared.js";
import { anySignal } from "../core/timing.js";

export async function passkeysWork() {
  const { sign_in } = await about();
  return "PublicKeyCredential" in window && sign_in.passkey_site === location.hostname;
}

/** @param {AbortSignal} signal */
async function creationOptions(signal) {
  const input = { repeatable: true, signal };
  /** @type {unknown} */
  const answer = await call("post", "/v1/players/me/passkey-options", input);
  return /** @type {Required<PublicKeyCredentialCreationOptionsJSON>} */ (answer);
}

/** WebAuthn's Signal API, where the browser has it. */
async function signals() {
  if (!((await passkeysWork()) && "signalAllAcceptedCredentials" in PublicKeyCredential)) return;
  return /** @type {PasskeySignals} */ (/** @type {unknown} */ (PublicKeyCredential));
}

/** @param {string} playerId */
const ownerOf = (playerId) => ({
  rpId: location.hostname,
  userId: toText(new TextEncoder().encode(playerId).buffer),
});

let telling = new AbortController();

/**
 * Tells the device the player's name, and which passkeys still work, so that it drops the others.
 * The player has asked for none of this, so a failure is no news.
 * @param {{id: string, name: string}} player
 * @param {AbortSignal} signal
 */
export async function updatePasskeys({ id, name }, signal) {
  telling = new AbortController();
  const wanted = anySignal(signal, telling.signal);
  try {
    const api = await signals();
    if (!api) return;
    await api.signalCurrentUserDetails({ ...ownerOf(id), name, displayName: name });
    const { excludeCredentials } = await creationOptions(wanted);
    const allAcceptedCredentialIds = excludeCredentials.map((key) => key.id);
    await api.signalAllAcceptedCredentials({ ...ownerOf(id), allAcceptedCredentialIds });
  } catch {}
}

/** @param {string} playerId Of an account that has been erased. */
export async function dropPasskeys(playerId) {
  const none = { ...ownerOf(playerId), allAcceptedCredentialIds: [] };
  await (await signals())?.signalAllAcceptedCredentials(none).catch(() => {});
}

/**
 * Makes a passkey and links it to the player.
 * @param {AbortSignal} signal
 * @returns {Promise<"added" | "known">} `known` if the device has one already.
 */
export async function addPasskey(signal) {
  telling.abort(); // a list that lacks the new passkey would delete it
  const options = await creationOptions(signal);
  const publicKey = /** @type {PublicKeyCredentialCreationOptions} */ ({
    ...options,
    challenge: toBytes(options.challenge),
    user: { ...options.user, id: toBytes(options.user.id) },
    excludeCredentials: options.excludeCredentials.map((key) => ({ ...key, id: toBytes(key.id) })),
  });
  let credential;
  try {
    credential = await navigator.credentials.create({ publicKey, signal });
  } catch (error) {
    if (error instanceof DOMException && error.name === "InvalidStateError") return "known";
    throw error;
  }
  const { id, rawId, type, response } = /** @type {PublicKeyCredential} */ (credential);
  const made = /** @type {AuthenticatorAttestationResponse} */ (response);
  const proof = {
    clientDataJSON: toText(made.clientDataJSON),
    attestationObject: toText(made.attestationObject),
  };
  const passkey = { id, rawId: toText(rawId), type, response: proof };
  await call("post", "/v1/players/me/identities", { body: { passkey }, until: signal });
  return "added";
}

/**
 * Asks the device for any passkey of this site.
 * @param {AbortSignal} signal
 * @returns The answer for the server. It throws if there is none, or the player declined.
 */
export async function askForPasskey(signal) {
  const input = { token: null, repeatable: true, signal };
  /** @type {unknown} */
  const answer = await call("post", "/v1/tokens/passkey-options", input);
  const options = /** @type {PublicKeyCredentialRequestOptionsJSON} */ (answer);
  const publicKey = /** @type {PublicKeyCredentialRequestOptions} */ ({
    ...options,
    challenge: toBytes(options.challenge),
    allowCredentials: [],
  });
  const credential = await navigator.credentials.get({ publicKey, signal });
  const { id, rawId, type, response } = /** @type {PublicKeyCredential} */ (credential);
  const signed = /** @type {AuthenticatorAssertionResponse} */ (response);
  const proof = {
    clientDataJSON: toText(signed.clientDataJSON),
    authenticatorData: toText(signed.authenticatorData),
    signature: toText(signed.signature),
    userHandle: signed.userHandle && toText(signed.userHandle),
  };
  return { id, rawId: toText(rawId), type, response: proof };
}

/** @param {string} base64url */
function toBytes(base64url) {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

/** @param {ArrayBuffer} bytes */
function toText(bytes) {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
