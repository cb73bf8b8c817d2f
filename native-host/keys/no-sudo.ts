/**
 * Takes the place of `sudo-prompt` in the build. Whenever its helper fails to start, for whatever reason, the key
 * library would ask for the administrator's password.
 */
export default {
  exec(_command: string, _options: unknown, done: (error: Error) => void): void {
    done(new Error('its helper program cannot run on this computer'));
  },
};
