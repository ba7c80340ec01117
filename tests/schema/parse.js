// Reads a list of documents from stdin and prints what the official AsyncAPI parser makes of each.
import { json } from "node:stream/consumers";
import { Parser } from "@asyncapi/parser";

const parser = new Parser();
const verdicts = [];
for (const source of await json(process.stdin)) {
  const { document, diagnostics } = await parser.parse(source);
  const errors = diagnostics.filter(({ severity }) => severity === 0);
  verdicts.push({
    addresses: document?.channels().map((channel) => channel.address()),
    errors: errors.map(({ path, message }) => `${path.join("/")}: ${message}`),
  });
}
console.log(JSON.stringify(verdicts));
