/** The browser's tab. The address and the store reach it through here, so that a test can give them several. */
export const tab: Window = window;
