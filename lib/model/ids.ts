const ALPHABET = '0123456789abcdefghijklmnopqrstuvwxyz';

export function randomPart(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => ALPHABET[byte % ALPHABET.length]).join(
    '',
  );
}

/** Twelve random characters leave a library of a million rows one chance in ten million of a clash. */
export function newId(prefix: string): string {
  return `${prefix}_${randomPart(12)}`;
}

const digits = (time: string): string => time.replace(/\D/g, '');

export function newCaptureId(createdAt: string): string {
  return `cap_${digits(createdAt).slice(0, 8)}_${digits(createdAt).slice(8, 14)}_${randomPart(8)}`;
}

export function newSessionId(createdAt: string): string {
  return `session_${digits(createdAt).slice(0, 8)}_${randomPart(8)}`;
}

export function newLibraryId(createdAt: string): string {
  return `library_${digits(createdAt).slice(0, 8)}_${randomPart(8)}`;
}

/** Whether it is like those of `newId` and `newCaptureId`, which no other library can have made too. */
export const isRandomId = (id: string): boolean => /^([a-z]+_[a-z\d]{12}|cap_\d{8}_\d{6}_[a-z\d]{8})$/.test(id);
