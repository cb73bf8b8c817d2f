/** Hands the user a file. The name is made safe for every file system. */
export function download(name: string, extension: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  const safeName = name.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').replace(/^-|-$/g, '');
  Object.assign(document.createElement('a'), { href, download: `${safeName || 'argus'}.${extension}` }).click();
  // The browser reads it in its own time, after any Save As dialog.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
