/** The standalone board's file, in the extension and beside the host. */
export const BOARD_PAGE = 'promptboard.html';

/** The board's page, pointed at another port. */
export function withPort(page: string, port: number): string {
  return page.replace(/(<meta name="argus-port" content=")\d*/, `$1${port}`);
}

/** In the page's address once the user has chosen a model service. */
export const MODEL_QUERY = 'model';

/** Where such a service can be. The page narrows this to the one that was chosen, or to none, as it starts. */
export const MODEL_SERVICES = 'https: http:';

/** The page runs its own script and reaches these addresses, and can do nothing else. */
export function boardPolicy(scriptHash: string, addresses: string): string {
  return `default-src 'none'; script-src 'sha256-${scriptHash}'; style-src 'unsafe-inline'; img-src data: blob:; connect-src ${addresses}; base-uri 'none'; form-action 'none'`;
}
