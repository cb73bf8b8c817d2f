/** Characters in one quote: about 700 printed pages. */
export const MAX_QUOTE_LENGTH = 2_000_000;

/** Characters in the name of a session, theme or subtopic, or in a connection's label. */
export const MAX_NAME_LENGTH = 200;

export const MAX_ID_LENGTH = 200;

/** Characters in the data URL of one region: a photograph that fills a 5K screen. */
export const MAX_IMAGE_LENGTH = 48_000_000;

/** Bytes in one kept file. The reader holds a PDF in memory whole, to hash and draw it. */
export const MAX_FILE_BYTES = 1024 ** 3;

/** A file is stored and sent in parts of this size, so that a key press never waits long behind one. */
export const FILE_PART_BYTES = 1024 ** 2;

/** Characters in one tag, which is all that Zotero allows. */
export const MAX_TAG_LENGTH = 255;

/** Tags that can be given to one capture or source. A medical database gives a record up to a few hundred. */
export const MAX_TAGS = 1000;
