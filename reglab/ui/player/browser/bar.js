// The address bar. An exported page puts its own in this module's place.

export const { history, location } = window;
