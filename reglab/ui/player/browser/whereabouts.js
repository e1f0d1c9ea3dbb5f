// Tells the server the address of the lab's own page. In a frame, Streamlit may give it that of the page around it.

import { pageAddress } from "./internals.js";

export function mount({ data: { known }, setStateValue }) {
  if (known !== pageAddress()) setStateValue("page", pageAddress());
}
