// These run in an extension's page, in either browser.

/** As the minute's alarm does. */
export const ringBackupAlarm = () => chrome.alarms.create('back-up', { when: Date.now(), periodInMinutes: 1 });

/** As if a day had passed since each backup. */
export async function ageBackups() {
  const { backupRecord } = await chrome.storage.local.get('backupRecord');
  for (const backup of backupRecord.saved) backup.at = new Date(Date.parse(backup.at) - 86_400_000).toISOString();
  await chrome.storage.local.set({ backupRecord });
}

export async function savedBackups() {
  const { backupRecord } = await chrome.storage.local.get('backupRecord');
  return backupRecord?.saved.map(({ name }) => name.split('/').at(-1)) ?? [];
}
