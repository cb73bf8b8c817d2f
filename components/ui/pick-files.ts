/** Opens the system's file picker. It gives no files if the user cancels. */
export function pickFiles(options: { accept?: string; multiple?: boolean } = {}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve) => {
    for (const type of ['change', 'cancel']) input.addEventListener(type, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}
