/** What the editor can say about one key, property or XML element. Made by internal/site/reference. */
export interface Hint {
  name: string;
  help: string;
  default?: string;
  values?: string[];
  /** Of a property: what its keys match, and the sources that it applies to. */
  pattern?: string;
  sources?: string[];
  /** Of an element: the element that holds it, and its attributes. */
  parent?: string;
  attributes?: string[];
}

/** The part of JSON Schema that the editor reads. */
export interface Schema {
  description?: string;
  type?: string[];
  default?: string | number | boolean;
  enum?: (string | number)[];
  properties?: Record<string, Schema>;
  items?: Schema;
}

declare global {
  /** Supplied by internal/site. */
  const YARNLAB_HINTS: { schema: Schema; properties: Hint[]; elements: Hint[] };
}
