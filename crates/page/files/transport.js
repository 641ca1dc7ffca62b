// The way to `qiju board`. The static site has a file of its own in place of this one.

/**
 * Sends a request, and passes on each message about it.
 * @param {Route} route
 * @param {string} request
 * @param {(message: Message) => void} onMessage
 * @param {AbortSignal} [signal]
 */
export async function send(route, request, onMessage, signal) {
  const response = await fetch(route, { method: "POST", body: request, signal });
  if (!response.ok || !response.body)
    return onMessage({ error: (await response.text()) || response.statusText });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach((line) => onMessage(JSON.parse(line)));
  }
}
