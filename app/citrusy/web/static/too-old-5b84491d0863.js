// Turns away a browser that the game would not work in. This keeps to old syntax and is served as
// it is, so that such a browser can run it. Ranges in media queries came with Safari 16.4.
{
  const supported =
    "hasOwn" in Object &&
    "findLast" in Array.prototype &&
    "timeout" in AbortSignal &&
    "HTMLDialogElement" in window &&
    CSS.supports("selector(:has(a))") &&
    matchMedia("(width >= 0px)").matches;
  const message = document.getElementById("too-old");
  if (message) message.hidden = supported;
}
