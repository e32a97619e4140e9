// Stands in for editor.js in a site that was built without the npm packages.

/** @returns {null} No editor: the textarea stays. */
export function attach() {
  return null;
}
