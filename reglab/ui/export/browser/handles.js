// Only Python can refit to an edited point, so the point stays where it is, and the page says why.

import { location } from "./bar.js";
import { needsPython } from "./live.js";
import { Handles as Original } from "./original/handles.js";

export class Handles extends Original {
  setEditing(editing) {
    if (editing) needsPython(location);
    super.setEditing(false);
  }

  preview() {}
}
