package dev.rowsh.data.convert;

import dev.rowsh.message.RowshException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Windows code page numbers, and how many bytes a character takes in each. */
public final class CodePages {
  public static final int WESTERN = 1252;
  public static final int UTF_8 = 65001;

  private static final Map<Integer, byte[]> WIDTHS = new ConcurrentHashMap<>();

  private CodePages() {}

  /** The character set of a code page; an unknown number is an error. */
  public static Charset charset(int codePage) {
    String name =
        switch (codePage) {
          case UTF_8 -> "UTF-8";
          case 20127 -> "US-ASCII";
          case 874, 932, 936, 949, 950 -> "ms" + codePage;
          case 37 -> "cp037";
          case 10000 -> "x-MacRoman";
          case 20866 -> "KOI8-R";
          case 21866 -> "KOI8-U";
          case 51932 -> "EUC-JP";
          case 51949 -> "EUC-KR";
          case 54936 -> "GB18030";
          default ->
              codePage > 28590 && codePage <= 28605
                  ? "ISO-8859-" + (codePage - 28590)
                  : "cp" + codePage;
        };
    if (!Charset.isSupported(name) || !Charset.forName(name).canEncode()) {
      throw RowshException.misuse(
          "there is no code page " + codePage,
          "use 1252 for Western European text, or 65001 for UTF-8");
    }
    return Charset.forName(name);
  }

  /** The bytes that a character takes, or 0 if the code page lacks it. */
  public static int width(int codePage, int codePoint) {
    if (codePoint > Character.MAX_VALUE) {
      return codePage == UTF_8 || codePage == 54936 ? 4 : 0;
    }
    // A slot holds the width plus one, and 0 until it is known; racing writers agree.
    byte[] known = WIDTHS.computeIfAbsent(codePage, page -> new byte[Character.MAX_VALUE + 1]);
    if (known[codePoint] == 0) {
      Charset charset = charset(codePage);
      String character = Character.toString(codePoint);
      byte[] bytes = character.getBytes(charset);
      known[codePoint] =
          (byte) (new String(bytes, charset).equals(character) ? bytes.length + 1 : 1);
    }
    return known[codePoint] - 1;
  }
}
