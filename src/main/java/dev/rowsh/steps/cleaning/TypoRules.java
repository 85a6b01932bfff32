package dev.rowsh.steps.cleaning;

import java.util.List;

/**
 * Tells a typing slip from another word. Edit distance alone cannot: Iran and Iraq, Gambia and
 * Zambia, and Iceland and Ireland are one edit apart, while Taxes is two from Texas.
 */
final class TypoRules {
  /** The shortest word that may have two neighbouring letters swapped. */
  static final int SHORT = 4;

  /** The shortest that may have any other slip. */
  private static final int MEDIUM = 5;

  /** The shortest that may have a slip besides its doubled letters. */
  private static final int LONG = 8;

  /** The shortest in which any letter inside may stand for any other. */
  private static final int VERY_LONG = 9;

  private static final String VOWELS = "aeiouy";
  private static final List<String> SOUNDS = List.of("ck", "cs", "sz", "iy");
  private static final List<String> KEYBOARD = List.of("qwertyuiop", "asdfghjkl", "zxcvbnm");

  private TypoRules() {}

  /** Whether two reduced texts differ only by doubled letters, or by one slip in one word. */
  static boolean between(String a, String b) {
    if (oneSlip(a, b, false)) {
      return true;
    }
    String singleA = undoubled(a);
    String singleB = undoubled(b);
    return singleA.equals(singleB) || oneSlip(singleA, singleB, true);
  }

  /** The text with each run of one letter made single, in the words where that is no change. */
  static String undoubled(String words) {
    StringBuilder single = new StringBuilder(words.length());
    for (int at = 0; at < words.length(); at++) {
      if (at == 0 || words.charAt(at) != words.charAt(at - 1) || wordLength(words, at) < MEDIUM) {
        single.append(words.charAt(at));
      }
    }
    return single.length() == words.length() ? words : single.toString();
  }

  /**
   * The length of the word at an index; 0 if each of its characters counts, as in a code, a Roman
   * numeral or a script without an alphabet.
   */
  static int wordLength(String words, int index) {
    int start = words.lastIndexOf(' ', index) + 1;
    int at = start;
    boolean numeral = true;
    for (; at < words.length() && words.charAt(at) != ' '; at++) {
      char unit = words.charAt(at);
      if (unit >= 0x530 || !Character.isLetter(unit)) {
        return 0;
      }
      numeral &= unit == 'i' || unit == 'v' || unit == 'x';
    }
    return numeral || start > index ? 0 : at - start;
  }

  private static boolean oneSlip(String a, String b, boolean undoubled) {
    if (a.length() < b.length()) {
      return oneSlip(b, a, undoubled);
    }
    int at = 0;
    while (at < b.length() && a.charAt(at) == b.charAt(at)) {
      at++;
    }
    int length = at < a.length() ? wordLength(a, at) : 0;
    if (undoubled ? length < LONG || isLast(a, at) : length < SHORT) {
      return false;
    }
    if (a.length() > b.length()) {
      return a.length() == b.length() + 1 && sameFrom(a, b, at + 1) && isExtra(a, at, length);
    }
    if (wordLength(b, at) != length) {
      return false;
    }
    if (sameFrom(a, b, at + 1)) {
      return isMistyped(a, at, b.charAt(at), length);
    }
    boolean first = isFirst(a, at);
    return (isSwap(a, b, at, 1) && (length >= MEDIUM || !first))
        || (isSwap(a, b, at, 2) && length >= MEDIUM && !first);
  }

  // People get the first letter right. A last vowel or n makes a word of its own: Paula, Korean.
  private static boolean isExtra(String text, int at, int length) {
    if (length < MEDIUM || isFirst(text, at)) {
      return false;
    }
    char extra = text.charAt(at);
    return !isLast(text, at)
        || extra == text.charAt(at - 1)
        || (extra != 'n' && (length >= VERY_LONG || !isVowel(extra)));
  }

  private static boolean isMistyped(String text, int at, char other, int length) {
    if (length < MEDIUM || isFirst(text, at)) {
      return false;
    }
    char letter = text.charAt(at);
    if (SOUNDS.stream().anyMatch(pair -> pair.indexOf(letter) >= 0 && pair.indexOf(other) >= 0)) {
      return true;
    }
    return !isLast(text, at)
        && (length >= VERY_LONG
            || (isVowel(letter) && isVowel(other))
            || areNeighbours(letter, other));
  }

  private static boolean isSwap(String a, String b, int at, int apart) {
    int other = at + apart;
    return other < a.length()
        && a.charAt(at) == b.charAt(other)
        && a.charAt(other) == b.charAt(at)
        && (apart == 1 || (a.charAt(at + 1) == b.charAt(at + 1) && a.charAt(at + 1) != ' '))
        && sameFrom(a, b, other + 1);
  }

  private static boolean areNeighbours(char a, char b) {
    for (int row = 0; row < KEYBOARD.size(); row++) {
      if (touches(row, a, b) || touches(row, b, a)) {
        return true;
      }
    }
    return false;
  }

  /** Whether {@code key} is in this keyboard row, with {@code other} to its right or below it. */
  private static boolean touches(int row, char key, char other) {
    int place = KEYBOARD.get(row).indexOf(key);
    int below = row + 1 < KEYBOARD.size() ? KEYBOARD.get(row + 1).indexOf(other) : -1;
    return place >= 0
        && (KEYBOARD.get(row).indexOf(other) == place + 1
            || (below >= 0 && (below == place || below == place - 1)));
  }

  /** Whether the second text ends as the first does from an index on. */
  private static boolean sameFrom(String a, String b, int from) {
    int rest = a.length() - from;
    return a.regionMatches(from, b, b.length() - rest, rest);
  }

  private static boolean isFirst(String text, int at) {
    return at == 0 || text.charAt(at - 1) == ' ';
  }

  private static boolean isLast(String text, int at) {
    return at + 1 == text.length() || text.charAt(at + 1) == ' ';
  }

  private static boolean isVowel(char letter) {
    return VOWELS.indexOf(letter) >= 0;
  }
}
