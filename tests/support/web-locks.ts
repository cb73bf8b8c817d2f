// Web Locks within one process, which Node 20 lacks.

const queues = new Map();

function grant(queue) {
  for (const [index, request] of queue.entries()) {
    if (index > 0 && (request.mode !== 'shared' || queue[0].mode !== 'shared')) return;
    request.start();
  }
}

async function request(name, ...rest) {
  const [work, { mode, signal } = {}] = rest.toReversed();
  const queue = queues.get(name) ?? queues.set(name, []).get(name);
  const entry = { mode };
  try {
    await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason));
      queue.push(Object.assign(entry, { start: resolve }));
      grant(queue);
    });
    return await work();
  } finally {
    queue.splice(queue.indexOf(entry), 1);
    grant(queue);
  }
}

// pdf.js replaces a navigator that has no language.
globalThis.navigator ??= { language: 'en-US', platform: '', userAgent: '' };
navigator.locks ??= { request };
