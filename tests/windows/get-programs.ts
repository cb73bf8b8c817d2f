import { existsSync } from 'node:fs';
import { unpackFromCondaForge } from '../../scripts/conda-forge';
import { installNeeds } from '../../scripts/test-programs';
import { FETCHED, NEEDS, windowsNodePath } from '../support/programs';

export function setup() {
  const obstacle = installNeeds(['wine']);
  if (!NEEDS.wine.isMet())
    throw new Error(`These tests need Linux with Wine 8 or later, and ${obstacle ?? 'it could not be installed'}.`);
  const cause = !existsSync(windowsNodePath) && unpackFromCondaForge('nodejs=20', FETCHED.windowsNode, 'win-64');
  if (cause)
    throw new Error(`These tests need Node for Windows, and ${cause}. Or set ARGUS_WINDOWS_NODE to a node.exe.`);
}
