// openapi.yaml, read for checking values against it.
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { parse } from 'yaml';

const source = parse(readFileSync(new URL('../../openapi.yaml', import.meta.url), 'utf8'));
const ajv = addFormats(new Ajv({ allowUnionTypes: true, strictTypes: false }));
const validators = new Map();

/** A copy of `node` with each `$ref` replaced by what it points to. */
function resolve(node) {
  if (Array.isArray(node)) return node.map(resolve);
  if (node === null || typeof node !== 'object') return node;
  const { $ref, ...rest } = node;
  const target = $ref?.split('/').slice(1).reduce((parent, key) => parent[key], source);
  return { ...resolve(target), ...mapValues(rest, resolve) };
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

/**
 * The schema, made to refuse any field that it does not describe. The published one allows them,
 * so that a client survives a later release.
 */
function close(schema, isPart = false) {
  const closed = { ...schema };
  delete closed.discriminator;
  if (schema.properties) closed.properties = mapValues(schema.properties, close);
  if (schema.items) closed.items = close(schema.items);
  if (schema.oneOf) closed.oneOf = schema.oneOf.map((choice) => close(choice));
  if (schema.allOf) closed.allOf = schema.allOf.map((part) => close(part, true));
  if (!isPart && (schema.properties || schema.allOf)) closed.unevaluatedProperties = false;
  return closed;
}

export const description = resolve(source);

/** Each operation, by "METHOD /path". */
export const operations = new Map(
  Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [`${method.toUpperCase()} ${path}`, methods[method]]),
  ),
);

/** What is wrong with `value` under `schema`, or '' if nothing is. */
export function faults(schema, value) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(close(schema)));
  const validate = validators.get(schema);
  if (validate(value)) return '';
  return validate.errors
    .map((error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`)
    .join('; ');
}
