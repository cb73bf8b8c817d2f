import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { need } from './needs';

/** An X display of the test's own. `cleanUp` takes the step that ends it, and with it every program shown there. */
export async function startDisplay(cleanUp) {
  need('display');
  const server = spawn('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '1400x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  cleanUp(() => void server.kill());
  const env = { DISPLAY: `:${String((await once(server.stdout, 'data'))[0]).trim()}` };
  const options = { env: { PATH: process.env.PATH, ...env } };
  return {
    env,
    xdotool: (words) => promisify(execFile)('xdotool', words.split(' '), options),
    start: (program, ...args) => spawn(program, args, { ...options, stdio: 'ignore' }),
  };
}
