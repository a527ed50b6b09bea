/** The id of the element that holds a page's data as JSON. */
export const PAGE_DATA_ID = 'data';
