package dev.rowsh.excel.markup;

import dev.rowsh.data.Spaces;
import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/** The value of a {@code td}: what Excel's own attributes say, or else the text that it shows. */
final class HtmlCell implements NodeVisitor {
  // How a page keeps Excel from reading 007 as 7.
  private static final Pattern TEXT_FORMULA = Pattern.compile("=\"([^\"]*)\"");

  // As plain digits, the footnote mark of 120<sup>1</sup> would make the number 1201.
  private static final String PLAIN = "0123456789+-";
  private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";
  private static final String LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋";
  private static final Pattern ALIGNED = Pattern.compile("(?i)vertical-align\\s*:\\s*(sup|sub)");

  private static final Pattern TEXT_BOX =
      Pattern.compile("(?i)|text|number|date|time|email|tel|url");

  private final StringBuilder shown = new StringBuilder();
  private boolean spaceDue;
  private boolean lineDue;

  private HtmlCell() {}

  /** The text as a browser shows it; empty if there are only spaces, even no-break ones. */
  static String text(Element cell) {
    HtmlCell text = new HtmlCell();
    cell.traverse(text);
    char[] chars = text.shown.toString().stripTrailing().toCharArray();
    return Spaces.skip(chars, 0, chars.length) == chars.length ? "" : new String(chars);
  }

  /**
   * Adds a cell's value, if it has one.
   *
   * @param allText whether its table says that a cell with no other type is text
   */
  static void write(
      Element cell, String text, CellFormat format, boolean allText, int column, CellSink out) {
    Matcher formula = TEXT_FORMULA.matcher(text);
    if (cell.hasAttr("x:num") && !(text + cell.attr("x:num")).isEmpty()) {
      Spelt.number(out, column, valueOr(cell, "x:num", text), format);
    } else if (cell.hasAttr("x:err")) {
      out.error(column, valueOr(cell, "x:err", text));
    } else if (cell.attr("x:bool").matches("(?i)true|false")) {
      out.bool(column, cell.attr("x:bool").equalsIgnoreCase("true"));
    } else if (!cell.attr("x:str").isEmpty()) {
      // The apostrophe that is typed before text is not part of it.
      out.literal(column, cell.attr("x:str").replaceFirst("^'", ""));
    } else if (formula.matches()) {
      out.literal(column, formula.group(1));
    } else if (!text.isEmpty()) {
      if (allText || cell.hasAttr("x:str") || "@".equals(format.code())) {
        out.literal(column, text);
      } else {
        out.text(column, text);
      }
    }
  }

  @Override
  public void head(Node node, int depth) {
    if (node instanceof TextNode text) {
      if (!isUnchosenOption(text.parent())) {
        append(text);
      }
    } else if (node.nameIs("input") && TEXT_BOX.matcher(node.attr("type")).matches()) {
      spaceDue = true;
      append(new TextNode(node.attr("value") + " "));
    } else if (node.nameIs("br") && !shown.isEmpty()) {
      shown.append('\n');
    } else {
      tail(node, depth);
    }
  }

  @Override
  public void tail(Node node, int depth) {
    // A price that is struck out must not join the one that replaces it.
    if (HtmlRows.isCell(node) || node.nameIs("del") || node.nameIs("s") || node.nameIs("strike")) {
      spaceDue = true;
    } else if (node instanceof Element element && element.isBlock() && !node.nameIs("br")) {
      lineDue = true;
    }
  }

  // A drop-down list shows its selected option, or else its first.
  private static boolean isUnchosenOption(@Nullable Element option) {
    if (option == null || !option.nameIs("option") || option.hasAttr("selected")) {
      return false;
    }
    Element list = option.closest("select");
    return list == null
        || !option.equals(list.selectFirst("option"))
        || list.selectFirst("option[selected]") != null;
  }

  private void append(TextNode node) {
    Element parent = node.parent();
    boolean kept = parent != null && parent.nameIs("pre");
    // Excel writes a run of ordinary spaces as no-break ones.
    boolean run = parent != null && parent.attr("style").contains("mso-spacerun");
    String digits = digits(parent);
    for (char unit : node.getWholeText().toCharArray()) {
      if (!kept && " \t\r\n\f".indexOf(unit) >= 0) {
        spaceDue = true;
        continue;
      }
      if ((lineDue || spaceDue) && !shown.isEmpty() && shown.charAt(shown.length() - 1) != '\n') {
        shown.append(lineDue ? '\n' : ' ');
      }
      int digit = PLAIN.indexOf(unit);
      shown.append(digit >= 0 ? digits.charAt(digit) : run && unit == '\u00a0' ? ' ' : unit);
      lineDue = false;
      spaceDue = false;
    }
  }

  /** The digits and signs that stand for {@link #PLAIN} ones inside an element. */
  private static String digits(@Nullable Element inner) {
    for (Element at = inner; at != null && !HtmlRows.isCell(at); at = at.parent()) {
      Matcher style = ALIGNED.matcher(at.attr("style"));
      String position = style.find() ? style.group(1) : at.normalName();
      if (position.equalsIgnoreCase("sup")) {
        return RAISED;
      } else if (position.equalsIgnoreCase("sub")) {
        return LOWERED;
      }
    }
    return PLAIN;
  }

  private static String valueOr(Element cell, String attribute, String text) {
    return cell.attr(attribute).isBlank() ? text : cell.attr(attribute).strip();
  }
}
