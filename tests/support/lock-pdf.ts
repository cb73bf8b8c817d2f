import { createHash } from 'node:crypto';

const PADDING = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
const FILE_ID = Buffer.alloc(16, 7);

const md5 = (...parts) => createHash('md5').update(Buffer.concat(parts)).digest();

/** Node's OpenSSL no longer offers it. */
function rc4(key, data) {
  const state = Array.from({ length: 256 }, (_, index) => index);
  let [i, j] = [0, 0];
  const swap = () => ([state[i], state[j]] = [state[j], state[i]]);
  for (; i < 256; i++) {
    j = (j + state[i] + key[i % key.length]) % 256;
    swap();
  }
  [i, j] = [0, 0];
  return data.map((byte) => {
    i = (i + 1) % 256;
    j = (j + state[i]) % 256;
    swap();
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

/** The oldest form of PDF's standard encryption (revision 2), with every permission granted. */
export function lockWith(password) {
  const padded = Buffer.concat([Buffer.from(password, 'latin1'), PADDING]).subarray(0, 32);
  const owner = rc4(md5(padded).subarray(0, 5), padded);
  const key = md5(padded, owner, Buffer.from('fcffffff', 'hex'), FILE_ID).subarray(0, 5);
  const [o, u, id] = [owner, rc4(key, PADDING), FILE_ID].map((bytes) => `<${bytes.toString('hex')}>`);
  return {
    trailer: `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${o} /U ${u} >> /ID [${id} ${id}]`,
    encrypt: (number, body) =>
      rc4(md5(key, Buffer.from([number, 0, 0, 0, 0])).subarray(0, 10), Buffer.from(body, 'latin1')).toString('latin1'),
  };
}
