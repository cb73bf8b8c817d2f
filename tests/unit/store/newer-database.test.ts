import { expect, test } from 'vitest';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { database } from '@/lib/store/database';
import { freshLibrary, saveText } from '../../support/library';

test('a database that a newer ARGUS wrote is refused', async () => {
  await freshLibrary();
  database.close({ disableAutoOpen: false });
  const upgrading = indexedDB.open('argus', (SCHEMA_VERSION + 1) * 10);
  await new Promise((resolve) => upgrading.addEventListener('success', resolve));
  upgrading.result.close();

  await expect(saveText('Naps help.')).rejects.toThrow('A newer ARGUS wrote this library');
});
