// For bytes that must travel as JSON. The built-in methods are many times faster, and came after Chromium 130.

type WithBase64 = Uint8Array & { toBase64?(): string };
const { fromBase64: builtInDecoder } = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };

/** Well below the number of arguments that a call can take. */
const BYTES_AT_ONCE = 8192;

export function toBase64(bytes: WithBase64): string {
  if (bytes.toBase64) return bytes.toBase64();
  let letters = '';
  for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE)
    letters += String.fromCharCode(...bytes.subarray(start, start + BYTES_AT_ONCE));
  return btoa(letters);
}

/** Nothing for a text that is not base64. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> | undefined {
  try {
    if (builtInDecoder) return builtInDecoder(text);
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
    return bytes;
  } catch {
    return undefined;
  }
}
