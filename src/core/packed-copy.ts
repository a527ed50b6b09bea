/** The build fills this with the files that `shippedFile` serves, as deflated JSON in base64, for bundlers to carry. */
export const PACKED_COPY: string = '';
