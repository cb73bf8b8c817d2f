/** The name under which the browser looks up the native host. */
export const HOST_NAME = 'org.argus.host';

/** A public key in the manifest fixes the extension's id. Without it, a moved folder opens an empty library. */
export const EXTENSION_KEY =
  'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAmxWHpRYOkQFRqRLQ8OMbKt4u1JCJM/5GjZ3Z3g2j5qTmsfeTp7sjS9ZrT1QTZIWH5Fl7wiFAeKIEfIwndgsheqI8hiEmjNYVTJ5W8FrapdEjLoQ+IVVaphY60HS1OH5B5krm3u3/K/jHGHfj++w8xH0UdVrRmIFqEx5HhwJybYvhyJp+LEINbAmavg2VWis/YpNs/8qWbbuvJp1869jgoi57TIYpN9cD0gRlq7t9YfqbTWPFt0Yx0mPQaj8mVPGRXYCN8VlliG3KSICWgdc82xDlU+dBOpSZw+KCvbgh6EPauUIb1QdlP8r9FWD550c8eCrz9WKPNcGlZOWG+vA3/wIDAQAB';

/** The id that Chromium derives from `EXTENSION_KEY`. */
export const EXTENSION_ID = 'bgcjaepgamgbkikakhgadoflcffafhmd';

export const FIREFOX_ID = 'argus@argus.invalid';
