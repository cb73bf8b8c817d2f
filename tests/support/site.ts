import { once } from 'node:events';
import { createServer } from 'node:http';

/** A web site of the test's own. `localhost` and `127.0.0.1` give it two origins. */
export async function startSite() {
  const files = new Map();
  const server = createServer((request, response) => {
    const file = files.get(request.url) ?? files.get(request.url.split('?')[0]);
    if (typeof file?.body === 'function') file.body(response);
    else if (file)
      response.writeHead(file.status, { 'content-type': 'text/html; charset=utf-8', ...file.headers }).end(file.body);
    else response.writeHead(404).end('Not found');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;

  return {
    origin,
    otherOrigin: origin.replace('127.0.0.1', 'localhost'),
    /** Serves a body at a path, in place of any earlier one, and gives its URL. A function answers by itself. */
    serve(path, body, headers = {}, status = 200) {
      files.set(path, { body, headers, status });
      return origin + path;
    },
    remove: (path) => files.delete(path),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export const SENTENCES = {
  recall: 'Naps improved recall in every age group.',
  mood: 'Mood was unchanged after the nap.',
  sample: 'The sample was too small to say why.',
  night: 'Long naps made the next night shorter.',
};

export const ARTICLE = `<!doctype html><html lang="en"><title>On naps</title>
  <body style="max-width: 40em; margin: 3em auto; font: 18px/1.6 serif"><h1>On naps</h1>
  <p>${SENTENCES.recall} ${SENTENCES.mood}</p><p>${SENTENCES.sample} ${SENTENCES.night}</p>`;
