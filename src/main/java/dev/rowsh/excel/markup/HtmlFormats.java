package dev.rowsh.excel.markup;

import dev.rowsh.excel.book.CellFormat;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The number formats that a page gives its cells with the CSS property mso-number-format. */
final class HtmlFormats {
  private static final int MOST_KEPT = 100_000;
  private static final Pattern PROPERTY =
      Pattern.compile("(?i)mso-number-format\\s*+:\\s*+(?:\"([^\"]*+)\"|'([^']*+)'|([^;}]*+))");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:(\\p{XDigit}{4})|(.))");

  // As Excel does, this heeds only the last part of a selector: .xl24, td.xl24 or td.
  private static final Pattern SELECTOR = Pattern.compile("(?<![\\w.#:-])[\\w.-]++(?=\\s*+(,|$))");

  private final Map<String, CellFormat> bySelector = new HashMap<>();
  private final Map<String, CellFormat> byCode = new HashMap<>();

  void addStyleSheet(String css) {
    for (String rule : css.split("}", -1)) {
      int open = rule.indexOf('{');
      CellFormat format = open < 0 ? null : declared(rule.substring(open));
      if (format != null && bySelector.size() < MOST_KEPT) {
        SELECTOR
            .matcher(rule.substring(0, open).toLowerCase(Locale.ROOT))
            .results()
            .forEach(selector -> bySelector.put(selector.group(), format));
      }
    }
  }

  /** The format that an element's style or class gives it, or else the one that it inherits. */
  CellFormat of(Element element, CellFormat inherited) {
    CellFormat format = declared(element.attr("style"));
    if (format != null || bySelector.isEmpty()) {
      return format == null ? inherited : format;
    }
    String tag = element.normalName();
    format = inherited.equals(CellFormat.GENERAL) ? bySelector.get(tag) : null;
    for (String name : element.classNames()) {
      String selector = "." + name.toLowerCase(Locale.ROOT);
      format = bySelector.getOrDefault(tag + selector, bySelector.getOrDefault(selector, format));
    }
    return format == null ? inherited : format;
  }

  private @Nullable CellFormat declared(String css) {
    Matcher property = css.isEmpty() ? null : PROPERTY.matcher(css);
    if (property == null || !property.find()) {
      return null;
    }
    if (byCode.size() > MOST_KEPT) {
      byCode.clear();
    }
    int group = property.group(1) != null ? 1 : property.group(2) != null ? 2 : 3;
    return byCode.computeIfAbsent(property.group(group), code -> Spelt.format(unescape(code)));
  }

  private static String unescape(String code) {
    return ESCAPE
        .matcher(code.strip())
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1) == null
                        ? escape.group(2)
                        : Character.toString(Integer.parseInt(escape.group(1), 16))));
  }
}
