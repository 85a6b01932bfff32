package dev.rowsh.excel.display;

import dev.rowsh.excel.display.Section.Condition;
import dev.rowsh.excel.display.Section.Kind;
import dev.rowsh.excel.display.Section.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A number format, which picks the section for a value and shows it. */
public final class FormatCode {
  /** What Excel shows for a number that is no date in a date format. */
  public static final String OVERFLOW = "########";

  private static final int TEXT_SECTION = 3;

  private final List<Section> numbers;
  private final @Nullable Section texts;

  public FormatCode(String code) {
    List<Section> sections = new ArrayList<>(Section.parse(code.isEmpty() ? "General" : code));
    int last = Math.min(TEXT_SECTION, sections.size() - 1);
    texts = last == TEXT_SECTION || sections.get(last).has("@") ? sections.get(last) : null;
    sections.subList(texts == null ? last + 1 : last, sections.size()).clear();
    numbers = sections.isEmpty() ? Section.parse("General") : sections;
  }

  /** Whether text is shown as anything but itself. */
  public boolean changesText() {
    return texts != null;
  }

  public String show(String text) {
    if (texts == null) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    for (Token token : texts.tokens()) {
      if (token.kind() != Kind.PADDING) {
        shown.append(token.is("@") || token.is("general") ? text : token.text());
      }
    }
    return shown.toString();
  }

  /** The text without the padding around it; null if it needs other numerals or calendars. */
  public @Nullable String show(double value, boolean from1904) {
    for (int at = 0; at < numbers.size(); at++) {
      Condition condition = condition(at);
      if (condition == null || condition.accepts(value)) {
        String shown =
            show(numbers.get(at), isForNegatives(at) ? Math.abs(value) : value, from1904);
        return shown == null ? null : shown.strip();
      }
    }
    return NumberText.general(value);
  }

  private static @Nullable String show(Section section, double value, boolean from1904) {
    if (!section.isKnown()) {
      return null;
    }
    boolean date =
        section.has(Kind.DATE)
            || (section.has(Kind.ERA) && section.tokens().stream().noneMatch(Token::isDigit));
    return date && !section.has("general") && !section.has("#")
        ? DateText.of(section, value, from1904)
        : NumberText.of(section.tokens(), value);
  }

  // The sections are for positive numbers, negative ones and the rest, unless they say otherwise.
  private @Nullable Condition condition(int at) {
    Condition given = numbers.get(at).condition();
    if (given != null || at == numbers.size() - 1) {
      return given;
    }
    boolean takesZero = numbers.size() == 2 && numbers.get(1).condition() == null;
    return new Condition(at > 0 ? "<" : takesZero ? ">=" : ">", 0);
  }

  /** Whether no positive number reaches a section, which then writes its own sign. */
  private boolean isForNegatives(int at) {
    Condition own = condition(at);
    if (own != null) {
      return !own.operator().contains(">") && own.limit() <= 0;
    }
    Condition first = condition(0);
    return at == 1 && first != null && first.operator().startsWith(">") && first.limit() <= 0;
  }
}
