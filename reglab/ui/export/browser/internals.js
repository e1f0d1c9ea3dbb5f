// A saved page has no Streamlit, so its panes are its own.

export * from "./original/internals.js";

export const scroller = () => document.scrollingElement;
export const pageContent = () => document.querySelector("main");
export const isOverlaid = () => document.getElementById("notice").hasChildNodes();
