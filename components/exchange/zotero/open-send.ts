export const openSendToZotero = async (): Promise<void> => (await import('./SendDialog')).showSendDialog();
