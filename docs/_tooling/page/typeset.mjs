// Reads one request a line, and answers each with KaTeX's HTML or its complaint.

import { createInterface } from "node:readline";
import katex from "katex";

for await (const line of createInterface({ input: process.stdin })) {
  const { tex, displayMode } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ html: katex.renderToString(tex, { displayMode, strict: true }) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message }));
  }
}
