package dev.rowsh.expr.functions;

import static dev.rowsh.expr.functions.Builtin.Accepts.INTEGER;
import static dev.rowsh.expr.functions.Builtin.Accepts.TEXT;
import static dev.rowsh.expr.functions.Builtin.Accepts.TEXT_OR_BYTES;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.convert.Ranges;
import dev.rowsh.expr.eval.Bounded;
import dev.rowsh.expr.eval.Constant;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.eval.Operation;
import java.util.List;
import java.util.Set;

/** The functions of text, with the lengths of their results. */
final class TextFunctions {
  private static final String SAME_LENGTH = "DT_WSTR of the text's length";
  private static final String COUNTED = "DT_WSTR of a constant count, else of the text's length";

  private TextFunctions() {}

  static List<Builtin> all() {
    return List.of(
        Builtin.named(
                "CODEPOINT",
                "Gives the UTF-16 code of the first character, or NULL for empty text.")
            .takes("text", TEXT)
            .example("CODEPOINT(\"Apple\")", "65")
            .example("CODEPOINT(\"\")", null)
            .returns(DataType.of(TypeKind.UI2), TextSearch::codePoint),
        Builtin.named(
                "FINDSTRING",
                "Gives the position, from 1, of an occurrence of some text, or 0. Case matters.")
            .takes("text", TEXT)
            .takes("search", TEXT)
            .takes("occurrence", INTEGER)
            .example("FINDSTRING(\"a-b-c\", \"-\", 2)", "4")
            .example("FINDSTRING(\"a-b-c\", \"B\", 1)", "0")
            .returns(DataType.I4, TextSearch::find),
        Builtin.named(
                "HEX", "Writes an integer in hexadecimal; a negative one as its two's complement.")
            .takes("integer", INTEGER)
            .example("HEX(255)", "FF")
            .example("HEX((DT_I2)-2)", "FFFE")
            .returns("DT_WSTR of 2, 4, 8 or 16", TextFunctions::hex),
        Builtin.named("LEFT", "Takes the first characters, or all if there are fewer.")
            .takes("text", TEXT)
            .takes("count", INTEGER)
            .example("LEFT(\"INV-2041\", 3)", "INV")
            .returns(COUNTED, counted(TextSlices::left)),
        Builtin.named(
                "LEN",
                "Counts the UTF-16 units of text, spaces included, or the bytes of a binary value.")
            .takes("text", TEXT_OR_BYTES)
            .example("LEN(\" ab \")", "4")
            .returns("DT_I4", TextFunctions::length),
        Builtin.named("LOWER", "Makes letters lower case.")
            .takes("text", TEXT)
            .example("LOWER(\"\u00c9COLE\")", "\u00e9cole")
            .returns(SAME_LENGTH, letterCase(false)),
        Builtin.named("LTRIM", "Removes spaces from the start; tabs and other blanks stay.")
            .takes("text", TEXT)
            .example("LTRIM(\"  a b\")", "a b")
            .returns(SAME_LENGTH, slice(row -> TextSlices.trim(row, true, false))),
        Builtin.named("REPLACE", "Replaces every occurrence of some text. Case matters.")
            .takes("text", TEXT)
            .takes("search", TEXT)
            .takes("replacement", TEXT)
            .example("REPLACE(\"555-0100\", \"-\", \"\")", "5550100")
            .example("REPLACE(\"R&D\", \"&\", \" and \")", "R and D")
            .returns("DT_WSTR of the longest result possible", TextFunctions::replace),
        Builtin.named("REPLICATE", "Repeats text.")
            .takes("text", TEXT)
            .takes("count", INTEGER)
            .example("REPLICATE(\"0\", 5 - LEN(\"42\")) + \"42\"", "00042")
            .returns("DT_WSTR of the longest result possible", TextFunctions::replicate),
        Builtin.named("REVERSE", "Puts the characters in the opposite order.")
            .takes("text", TEXT)
            .example("REVERSE(\"stressed\")", "desserts")
            .returns(
                SAME_LENGTH,
                arguments -> Operation.of(sameLength(arguments), arguments, TextEdits::reverse)),
        Builtin.named("RIGHT", "Takes the last characters, or all if there are fewer.")
            .takes("text", TEXT)
            .takes("count", INTEGER)
            .example("RIGHT(\"000\" + \"42\", 3)", "042")
            .returns(COUNTED, counted(TextSlices::right)),
        Builtin.named("RTRIM", "Removes spaces from the end; tabs and other blanks stay.")
            .takes("text", TEXT)
            .example("RTRIM(\"a b  \")", "a b")
            .returns(SAME_LENGTH, slice(row -> TextSlices.trim(row, false, true))),
        Builtin.named("SUBSTRING", "Takes up to count characters from a position; the first is 1.")
            .takes("text", TEXT)
            .takes("start", INTEGER)
            .takes("count", INTEGER)
            .example("SUBSTRING(\"INV-2041\", 5, 2)", "20")
            .example("SUBSTRING(\"INV-2041\", 5, 99)", "2041")
            .returns(COUNTED, counted(TextSlices::substring)),
        Builtin.named(
                "TOKEN",
                "Gives one of the pieces between delimiter characters, or empty text. Empty pieces do not count.")
            .takes("text", TEXT)
            .takes("delimiters", TEXT)
            .takes("occurrence", INTEGER)
            .example("TOKEN(\"Smith, Jo\", \", \", 2)", "Jo")
            .returns(SAME_LENGTH, slice(TextSearch::token)),
        Builtin.named("TOKENCOUNT", "Counts the pieces that TOKEN finds; 0 for NULL text.")
            .takes("text", TEXT)
            .takes("delimiters", TEXT)
            .example("TOKENCOUNT(\"a;;b\", \";\")", "2")
            .returns(
                "DT_I4",
                arguments ->
                    Operation.seeingNulls(DataType.I4, arguments, TextSearch::countTokens)),
        Builtin.named("TRIM", "Removes spaces from both ends; tabs and other blanks stay.")
            .takes("text", TEXT)
            .example("TRIM(\"  a b  \")", "a b")
            .returns(SAME_LENGTH, slice(row -> TextSlices.trim(row, true, true))),
        Builtin.named("UPPER", "Makes letters upper case, one for one.")
            .takes("text", TEXT)
            .example("UPPER(\"Stra\u00dfe\")", "STRA\u00dfE")
            .returns(SAME_LENGTH, letterCase(true)));
  }

  private static Builtin.Binder slice(Operation.Kernel kernel) {
    return (arguments, locale) -> Operation.slicing(sameLength(arguments), arguments, kernel);
  }

  /** A slice whose last argument is its length. */
  private static Builtin.Binder counted(Operation.Kernel kernel) {
    return (arguments, locale) -> {
      DataType type =
          Constant.valueOf(arguments.get(arguments.size() - 1)) instanceof Long count
                  && count >= 0
                  && count <= DataType.MAX_WSTR_LENGTH
              ? DataType.wstr(count)
              : sameLength(arguments);
      return Operation.slicing(type, arguments, kernel);
    };
  }

  private static Builtin.Binder letterCase(boolean upper) {
    return (arguments, locale) -> {
      boolean turkic = locale != null && Set.of("tr", "az").contains(locale.getLanguage());
      return Operation.of(
          sameLength(arguments), arguments, row -> TextEdits.changeCase(row, upper, turkic));
    };
  }

  private static Node length(List<Node> arguments) {
    Operation.Kernel kernel =
        arguments.get(0).type().isText()
            ? row -> row.setInteger(row.length(0))
            : row -> row.setInteger(row.bytes(0).length);
    return new Bounded(Operation.of(DataType.I4, arguments, kernel), 0, longest(arguments.get(0)));
  }

  private static Node hex(List<Node> arguments) {
    int bits = Ranges.bits(arguments.get(0).type());
    return Operation.of(DataType.wstr(bits / 4), arguments, row -> TextEdits.hex(row, bits));
  }

  private static Node replace(List<Node> arguments) {
    long length = longest(arguments.get(0));
    long shortestSearch =
        Constant.valueOf(arguments.get(1)) instanceof String search
            ? Math.max(1, search.length())
            : 1;
    long growth = Math.max(0, longest(arguments.get(2)) - shortestSearch);
    return Operation.of(
        DataType.wstr(length + length / shortestSearch * growth), arguments, TextEdits::replace);
  }

  private static Node replicate(List<Node> arguments) {
    long most = Math.max(0, Bounded.of(arguments.get(1)).most());
    return Operation.of(
        DataType.wstr(longest(arguments.get(0)) * most), arguments, TextEdits::replicate);
  }

  private static DataType sameLength(List<Node> arguments) {
    return DataType.wstr(longest(arguments.get(0)));
  }

  private static long longest(Node text) {
    return ValueText.longest(text.type());
  }
}
