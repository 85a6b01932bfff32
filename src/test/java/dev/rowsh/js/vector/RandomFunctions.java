package dev.rowsh.js.vector;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes random row functions from a grammar, in which {@code #name} stands for a rule. */
final class RandomFunctions {
  private static final Pattern RULE = Pattern.compile("#([a-z]+)");
  private static final int DEEPEST = 3;

  /** Each rule's choices, one to a line or between {@code ¦}. The first line ends any recursion. */
  private static final Map<String, String> GRAMMAR =
      Map.ofEntries(
          Map.entry(
              "text",
              """
              r.A ¦ r.A ¦ r.B ¦ r['Two words'] ¦ r.T ¦ word ¦ '' ¦ ' ' ¦ 'a' ¦ '-' ¦ '12' ¦ 'É'
              (#text).trim() ¦ (#text).trimStart() ¦ (#text)?.trimEnd() ¦ (#text)?.trim().toUpperCase()
              (#text).toLowerCase() ¦ (#text).slice(#place) ¦ (#text).slice(#place, #place)
              (#text).substring(#place, #place) ¦ (#text).substr(#place, #place) ¦ (#text).at(#place)
              (#text).charAt(#place) ¦ (#text)?.[#place] ¦ (#text).padStart(#small, #text)
              (#text).padEnd(#small) ¦ (#text).split(#text)[#small] ¦ (#text).split(' ').at(#place)
              (#text).replace(#text, #with) ¦ (#text).replaceAll(#text, #with) ¦ (#text).replace(#regex, #with)
              (#text).replaceAll(#regex, #with) ¦ (#text).match(#regex)?.[#small] ¦ `${#any}-${#any}`
              (#text + #any) ¦ (#any + #text) ¦ String(#any) ¦ (#number).toFixed(#small) ¦ (#any).toString()
              (#text ? #text : null) ¦ (#text || null) ¦ (#text).replace('a', #any)
              (#date)?.toISOString() ¦ (typeof #any) ¦ (#test ? #text : #text) ¦ (#text ?? #text) ¦ (#text || #text)
              """),
          Map.entry(
              "number",
              """
              r.N ¦ r.N ¦ r.Price ¦ r.F ¦ r.Single ¦ r.Big ¦ i ¦ rate ¦ 0 ¦ 1 ¦ 2.5 ¦ 100 ¦ 0.1 ¦ 3e9
              (#number + #number) ¦ (#number - #any) ¦ (#any * #number) ¦ (#number / #number)
              (#number % #number) ¦ (- #any) ¦ (+ #any) ¦ (#text).length ¦ (#text)?.length ¦ ((#text)?.trim()).length
              (#text).indexOf(#text) ¦ (#text).indexOf(#any, #place) ¦ (#text).lastIndexOf(#text)
              Math.#math(#number) ¦ Math.#math(#any) ¦ Math.min(#number, #any) ¦ Math.max(#number, #number)
              Number(#any) ¦ parseInt(#any) ¦ parseInt(#text, #radix) ¦ parseFloat(#any) ¦ (#text).split(#text).length
              (#number || null) ¦ (#number * #number || 0) ¦ (#number - #number || #number) ¦ (+ #any || 0) ¦ [#any][0]
              (#date)?.get#part() ¦ (#date).getTime() ¦ (#date - #date) ¦ (#test ? #number : #number) ¦ (#number ?? 0)
              """),
          Map.entry(
              "date",
              """
              r.Day ¦ r.Day ¦ r.At ¦ new Date('2020-02-29') ¦ new Date(r.When)
              new Date(#date) ¦ new Date(+r.Day + 864e5) ¦ new Date(#number) ¦ new Date(#text) ¦ (#date ?? #date)
              new Date(2000 + #small, #place, #place) ¦ new Date(#number, #any, #number) ¦ (#test ? #date : null)
              """),
          Map.entry(
              "test",
              """
              r.Flag ¦ (r.N > 1) ¦ (r.A === null) ¦ (i % 2 === 0) ¦ (r.B == null)
              (#any #compare #any) ¦ (#text #compare #text) ¦ (#number #compare #number) ¦ (#text #compare #number)
              (#date > #date) ¦ (!#any) ¦ (#test && #any) ¦ (#any || #test) ¦ #regex.test(#text) ¦ #regex.test(#any)
              (#text).includes(#text) ¦ (#text).startsWith(#any) ¦ (#text)?.endsWith(#text) ¦ (1 / #number > 0)
              [#any, #any, 'a', NaN].includes(#any) ¦ isNaN(#any) ¦ isFinite(#any) ¦ Boolean(#any)
              Number.isInteger(#any) ¦ Number.isNaN(#number) ¦ Number.isFinite(#any)
              """),
          Map.entry(
              "any",
              """
              #text ¦ #text ¦ #text ¦ #number ¦ #number ¦ #number ¦ #test ¦ #date ¦ #odd
              (#test ? #any : #any) ¦ (#any ?? #any) ¦ (#any + #any) ¦ (#any, #any) ¦ #text ¦ #number
              """),
          Map.entry(
              "odd", "null ¦ undefined ¦ true ¦ NaN ¦ Infinity ¦ r.Offset ¦ r.Long ¦ (void 0)"),
          Map.entry(
              "place",
              "0 ¦ 1 ¦ 2 ¦ 3 ¦ -1 ¦ -2 ¦ 50 ¦ -50 ¦ 1.7 ¦ -0.5 ¦ undefined ¦ null ¦ NaN ¦ r.N ¦ '1' ¦ -1e10 ¦ Infinity"),
          Map.entry("small", "0 ¦ 1 ¦ 1 ¦ 2 ¦ 5 ¦ 12"),
          Map.entry("radix", "10 ¦ 10 ¦ 16 ¦ 0"),
          Map.entry("math", "abs ¦ floor ¦ ceil ¦ round ¦ round ¦ trunc ¦ sign ¦ sqrt"),
          Map.entry(
              "part",
              "FullYear ¦ Month ¦ Date ¦ Day ¦ UTCHours ¦ Minutes ¦ Seconds ¦ Milliseconds"),
          Map.entry("compare", "=== ¦ !== ¦ == ¦ != ¦ < ¦ <= ¦ > ¦ >="),
          Map.entry("with", "'' ¦ '_' ¦ '<$1>' ¦ '$2$1' ¦ '$&' ¦ '$$' ¦ '$10' ¦ r.B"),
          Map.entry(
              "regex",
              "/#pattern/ ¦ /#pattern/ ¦ /#pattern/g ¦ /#pattern/i ¦ /#pattern/gi ¦ /^#pattern$/ ¦ /#pattern/m"),
          Map.entry(
              "pattern",
              """
              #set ¦ #set#count ¦ #set#set#count
              #pattern#pattern ¦ #pattern#pattern#pattern ¦ #pattern|#pattern ¦ (#pattern) ¦ (#pattern)#count
              (?:#pattern)#count ¦ (#pattern|) ¦ ^#pattern ¦ #pattern$ ¦ \\b#pattern ¦ (?=#pattern)#set ¦ #set(?!#pattern)
              """),
          Map.entry(
              "set",
              """
              A ¦ [a] ¦ [b] ¦ [k] ¦ 1 ¦ - ¦ . ¦ . ¦ \\. ¦ \\d ¦ \\D ¦ \\w ¦ \\W ¦ \\s ¦ \\S ¦ [a-z] ¦ [^a-c\\s] ¦ [\\w.-] ¦ [^\\W] ¦ [é] ¦ [^] ¦ [] ¦ [ -9] ¦ \\x41 ¦ \\ud83d ¦ \\n
              """),
          Map.entry("count", "* ¦ + ¦ + ¦ ? ¦ *? ¦ +? ¦ ?? ¦ {2} ¦ {1,} ¦ {0,2} ¦ {1,3}?"),
          Map.entry("column", "r.X ¦ r.Y ¦ r.A ¦ r.N ¦ r.Price ¦ r.Day ¦ r['Two words']"),
          Map.entry(
              "statement",
              """
              #column = #any; ¦ r.X = #text; ¦ r.A = #text; ¦ r.Price = #number; ¦ r.Day = #date; ¦ #column = #column;
              r.N += #number; ¦ r.A ??= #text; ¦ r.B ||= #any; ¦ r.B &&= #text; ¦ r.Price *= 1; ¦ #statement #statement
              if (#test) { #statement } ¦ if (#any) { #statement } else { #statement } ¦ if (#test) return;
              { const v = #any; #column = v; } ¦ { let v; if (#test) v = #any; r.Y = v; } ¦ { let v = #text; v += #any; r.X = v; }
              { let v = #number; if (#test) v *= #number; v -= #any; r.Y = v; } ¦ r.X = #text; r.X += #any;
              { let v = null; v += #number; r.Y = v; } ¦ { const v = #number * 2; r.Y = #test ? v : null; }
              { const {N, A: a} = r; r.Y = a + N; } ¦ if (#test) throw new Error(`bad ${#any}`);
              switch (#any) { case #any: case 'a': #statement break; default: #statement case null: #statement }
              if (#test) { const v = 1; v = 2; r.Y = v; } ¦ if (i > 20) { r.Y = v; let v = 1; }
              """),
          Map.entry(
              "loop",
              """
              if (typeof r[k] === 'string') r[k] = r[k].trim(); ¦ r[k] ??= #any; ¦ if (#test) break; r.A += k;
              const v = r[k]; if (v === '' || #test) r[k] = null; ¦ if (#test) r[k + 2] = #any;
              """),
          Map.entry(
              "rows",
              """
              [{...r, X: #any}] ¦ ({N: #number, Price: r.Price, Y: #any}) ¦ [r] ¦ [] ¦ null ¦ [{X: 1, ...r, A: #text}, r]
              (#test ? #rows : #rows) ¦ (#test ? #rows : #rows) ¦ [{X: #any}, {Y: #any, X: #text}]
              """),
          Map.entry("head", "(r, i) => ¦ (r, i) => ¦ function (r, i) ¦ (r, i = 0) =>"));

  private final Random random;

  RandomFunctions(Random random) {
    this.random = random;
  }

  /** A verb and a function for it. */
  List<String> next() {
    return switch (random.nextInt(12)) {
      case 0, 1, 2 -> step("derive", "(r, i) => #any");
      case 3 ->
          step("derive", "#head { if (#test) return #any; const v = #any; return v ?? #any }");
      case 4 -> step(random.nextBoolean() ? "filter" : "split", "(r, i) => #test");
      case 5, 6, 7 -> step("script", "#head { #statement #statement }");
      case 8 -> step("script", "#head { for (const k in r) { #loop } }");
      case 9 -> step("flatMap", "(r, i) => #rows");
      default ->
          step(
              "derive",
              "r => `${r.A?.replace(#regex, #with)} ${r.B?.match(/#pattern/)?.[#small]}`");
    };
  }

  private List<String> step(String verb, String form) {
    return List.of(verb, expand(form, random.nextInt(DEEPEST)));
  }

  private String expand(String form, int depth) {
    return RULE.matcher(form)
        .replaceAll(
            rule -> {
              String choices = GRAMMAR.get(rule.group(1)).strip();
              String[] usable =
                  (depth >= DEEPEST ? choices.lines().findFirst().orElseThrow() : choices)
                      .split(" ¦ |\n", -1);
              return Matcher.quoteReplacement(
                  expand(usable[random.nextInt(usable.length)], depth + 1));
            });
  }
}
