// Describes elements, and brings the document in line with a description. Text is only ever set as text.

/**
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes
 * @typedef {{ tag: string, attributes: Attributes, children: Content }} Description
 * @typedef {Description | string | false | null | undefined} Child
 * @typedef {(Child | Child[] | Child[][])[]} Content
 */

const SVG_TAGS = new Set(["svg", "path", "circle", "line", "rect"]);

/** @type {WeakMap<Node, Description>} */
const drawn = new WeakMap();

/**
 * An attribute may also be a handler such as `onclick`, a CSS variable such as `--row`, or a `key`. An element is
 * kept, with its focus and its animations, for as long as its tag and its key stay the same. The very description
 * that it was last drawn from costs nothing.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Content} children
 * @returns {Description}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children };
}

/**
 * @param {Element} parent
 * @param {Content} content
 */
export function render(parent, ...content) {
  const children = content.flat(2).flatMap((child) => child || []);
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const index = spare.findIndex((node) => suits(node, child));
    return update(index < 0 ? create(child) : spare.splice(index, 1)[0], child);
  });
  spare.forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Node} node
 * @param {Description | string} child
 */
function suits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = drawn.get(node);
  return old?.tag === child.tag && old.attributes.key === child.attributes.key;
}

/** @param {Description | string} child */
function create(child) {
  if (typeof child === "string") return new Text();
  if (SVG_TAGS.has(child.tag)) return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
  return document.createElement(child.tag);
}

/**
 * @param {ChildNode} node
 * @param {Description | string} child
 */
function update(node, child) {
  if (typeof child === "string") {
    if (node.nodeValue !== child) node.nodeValue = child;
    return node;
  }
  if (drawn.get(node) === child) return node;
  const [element, old] = [/** @type {HTMLElement} */ (node), drawn.get(node)?.attributes ?? {}];
  render(element, ...child.children);
  for (const name of Object.keys({ ...old, ...child.attributes })) {
    const value = child.attributes[name];
    if (value === old[name] || name === "key") continue;
    if (name.startsWith("on") || name === "value") Reflect.set(element, name, value ?? null);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
    else if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  drawn.set(node, child);
  return node;
}

/**
 * One of the elements of `index.html`.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A list of the classes that apply.
 * @param {(string | false | null | undefined)[]} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}
