/** The standalone board's file, in the extension and beside the host. */
export const BOARD_PAGE = 'promptboard.html';

/** The board's page, pointed at another port. */
export function withPort(page: string, port: number): string {
  return page.replace(/(<meta name="argus-port" content=")\d*/, `$1${port}`);
}

/** The page runs its own script and reaches its socket, and can do nothing else. */
export function boardPolicy(scriptHash: string, sockets: string): string {
  return `default-src 'none'; script-src 'sha256-${scriptHash}'; style-src 'unsafe-inline'; img-src data: blob:; connect-src ${sockets}; base-uri 'none'; form-action 'none'`;
}
