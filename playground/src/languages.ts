// Colours for the four languages. Errors come from mlirs, so a list of tokens is all that each needs.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** The first that matches wins. One with an `end` may span lines. */
type Rule = [start: RegExp, style: string | null, end?: string];

function language(rules: Rule[]): Extension {
  return StreamLanguage.define<{ open: Rule | undefined }>({
    startState: () => ({ open: undefined }),
    copyState: (state) => ({ ...state }),
    token(stream, state) {
      const rule = state.open ?? rules.find(([start]) => stream.match(start));
      if (!rule) {
        stream.next();
        return null;
      }
      const [, style, end] = rule;
      if (end) {
        state.open = stream.skipTo(end) && stream.match(end) ? undefined : rule;
        if (state.open) stream.skipToEnd();
      }
      return style;
    },
    languageData: { commentTokens: { line: "//" } },
  });
}

const COMMENT: Rule = [/^\/\/.*/, "comment"];
const STRING: Rule = [/^"[^"\\]*(\\.[^"\\]*)*"?/, "string"];
const NUMBER: Rule = [/^(0x[\da-f]+|\d+(\.\d*(e[-+]?\d+)?)?)/i, "number"];
const CODE: Rule = [/^\[\{/, "string", "}]"];
const WORD: Rule = [/^\w+/, null];

export const mlir = language([
  COMMENT,
  STRING,
  [/^%[\w$.-]+/, "variableName"],
  [/^[@^][\w$.-]+/, "labelName"],
  [/^[!#][\w$.]+/, "typeName"],
  [/^([\d?]+x)+/, "number"],
  NUMBER,
  [/^([a-z_]\w*(\.[\w$]+)+|(module|return|call)\b)/i, "keyword"],
  [/^([su]?i\d+|[bt]?f\d+\w*|index|none|tensor|memref|vector|complex|tuple)\b/, "typeName"],
  WORD,
]);

const tablegen = language([
  COMMENT,
  [/^\/\*/, "comment", "*/"],
  STRING,
  CODE,
  NUMBER,
  [/^\$\w+/, "variableName"],
  [/^([!#][a-z]+|(include|def|defm|defvar|defset|class|multiclass|let|in|foreach|if|then|else|ins|outs))\b/, "keyword"],
  [/^[A-Z]\w*/, "typeName"],
  WORD,
]);

const pdll = language([
  COMMENT,
  STRING,
  CODE,
  NUMBER,
  [/^(#include|Pattern|Constraint|Rewrite|let|replace|rewrite|erase|with|return|not|op|attr|type)\b/, "keyword"],
  [/^[a-z_]\w*(\.\w+)+/, "labelName"],
  [/^[A-Z]\w*/, "typeName"],
  WORD,
]);

export const pipeline = language([
  [/^(\/\/|#).*/, "comment"],
  [/^'/, "string", "'"],
  [/^\{/, "string", "}"],
  STRING,
  [/^=[^\s'"]+/, "string"],
  [/^[\w.]+(?=\()/, "typeName"],
  [/^[\w-]+/, "keyword"],
]);

export function languageOf(name: string): Extension {
  if (name.endsWith(".td")) return tablegen;
  return name.endsWith(".pdll") ? pdll : mlir;
}

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: "var(--faint)" },
    { tag: tags.keyword, color: "var(--keyword)" },
    { tag: tags.string, color: "var(--string)" },
    { tag: tags.number, color: "var(--number)" },
    { tag: tags.typeName, color: "var(--type)" },
    { tag: tags.variableName, color: "var(--value)" },
    { tag: tags.labelName, color: "var(--number)" },
  ]),
);
