// The real helper is a 32-bit program, which a 64-bit Wine cannot run. A copy of Node takes its name and place, and is
// given this script by NODE_OPTIONS. It prints the events in the file KEY_EVENTS, and writes down the answers.
const { appendFileSync, readFileSync } = require('node:fs');

if (process.execPath.endsWith('WinKeyServer.exe')) {
  const { KEY_EVENTS } = process.env;
  let printed = 0;
  process.stdin.on('data', (answers) => appendFileSync(`${KEY_EVENTS}.answers`, answers));
  setInterval(() => {
    const events = readFileSync(KEY_EVENTS, 'utf8');
    process.stdout.write(events.slice(printed));
    printed = events.length;
  }, 50);
}
