/** Characters in one quote: about 700 printed pages. */
export const MAX_QUOTE_LENGTH = 2_000_000;

/** Characters in the name of a session, theme or subtopic, or in a connection's label. */
export const MAX_NAME_LENGTH = 200;

export const MAX_ID_LENGTH = 200;

/** Characters in the data URL of one region: a photograph that fills a 5K screen. */
export const MAX_IMAGE_LENGTH = 48_000_000;
