// What the engine calls while it searches. A busy worker gets no messages, and shared memory would need special
// headers. So the page stops a job by revoking the address of a blob, which the worker can try without yielding.

const LOOK_INTERVAL_MS = 40;

/** @type {{ lifeline: string, port: MessagePort, nextLook: number, isCut: boolean }} */
let job;

/**
 * @param {string} lifeline
 * @param {MessagePort} port
 */
export function begin(lifeline, port) {
  job = { lifeline, port, nextLook: 0, isCut: false };
}

export function isStopped() {
  if (job.isCut || performance.now() < job.nextLook) return job.isCut;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", job.lifeline, false);
    request.send();
  } catch {
    job.isCut = true;
  }
  job.nextLook = performance.now() + LOOK_INTERVAL_MS;
  return job.isCut;
}

/** @param {string} message */
export function tell(message) {
  job.port.postMessage(message);
}
