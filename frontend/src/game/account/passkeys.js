// Making and using passkeys. The server speaks WebAuthn's JSON forms, which Safari before 18.4
// cannot read or write by itself.

import { call } from "../api/client.js";
import { about } from "../api/shared.js";

export async function passkeysWork() {
  const { sign_in } = await about();
  return "PublicKeyCredential" in window && sign_in.passkey_site === location.hostname;
}

/**
 * Makes a passkey and links it to the player.
 * @param {AbortSignal} signal
 * @returns {Promise<"added" | "known" | "declined">} `known` if the device has one already.
 */
export async function addPasskey(signal) {
  const input = { repeatable: true, signal };
  /** @type {unknown} */
  const answer = await call("post", "/v1/players/me/passkey-options", input);
  const options = /** @type {Required<PublicKeyCredentialCreationOptionsJSON>} */ (answer);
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
    if (isNamed(error, "InvalidStateError")) return "known";
    if (isNamed(error, "NotAllowedError")) return "declined";
    throw error;
  }
  const { id, rawId, type, response } = /** @type {PublicKeyCredential} */ (credential);
  const made = /** @type {AuthenticatorAttestationResponse} */ (response);
  const proof = {
    clientDataJSON: toText(made.clientDataJSON),
    attestationObject: toText(made.attestationObject),
  };
  const passkey = { id, rawId: toText(rawId), type, response: proof };
  await call("post", "/v1/players/me/identities", { body: { passkey } });
  return "added";
}

/**
 * Asks the device for any passkey of this site.
 * @param {AbortSignal} signal
 * @returns The answer for the server, or null if there is none or the player declined.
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
  let credential;
  try {
    credential = await navigator.credentials.get({ publicKey, signal });
  } catch (error) {
    if (isNamed(error, "NotAllowedError")) return null;
    throw error;
  }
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

/**
 * @param {unknown} error
 * @param {string} name
 */
const isNamed = (error, name) => error instanceof DOMException && error.name === name;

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
