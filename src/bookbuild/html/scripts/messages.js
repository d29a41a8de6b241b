// @ts-check

/**
 * Fill the `{name}` placeholders of a message. The bundler replaces `message`, which must be one
 * double-quoted literal, by its translation from the catalog.
 * @param {string} message
 * @param {Record<string, string | number>} [values]
 */
export function _(message, values = {}) {
  return message.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}
