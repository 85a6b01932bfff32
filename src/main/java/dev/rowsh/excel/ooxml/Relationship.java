package dev.rowsh.excel.ooxml;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;

/**
 * A link from one part of a zipped workbook, its owner, to another part.
 *
 * @param type a URI that ends in what the part is, such as {@code worksheet}
 * @param part the name of the part in the zip
 */
public record Relationship(String id, String type, String part) {
  /** The owner of the package's own relationships. */
  public static final String ROOT = "";

  /** The last word of the type, which is the same in strict and transitional files. */
  public String kind() {
    return type.substring(type.lastIndexOf('/') + 1);
  }

  /** The name of the part that lists an owner's relationships. */
  public static String listOf(String owner) {
    int name = owner.lastIndexOf('/') + 1;
    return owner.substring(0, name) + "_rels/" + owner.substring(name) + ".rels";
  }

  /**
   * The part that a target, a URI relative to its owner, leads to. Programs store {@code
   * my%20sheet.xml} in the zip under that name or as {@code my sheet.xml}, so both are tried.
   */
  public static String resolve(String owner, String target, Predicate<String> exists) {
    String slashed = target.replace('\\', '/');
    String folder = slashed.startsWith("/") ? "" : owner.substring(0, owner.lastIndexOf('/') + 1);
    Deque<String> steps = new ArrayDeque<>();
    for (String step : (folder + slashed).split("/", -1)) {
      if (step.equals("..")) {
        steps.pollLast();
      } else if (!step.isEmpty() && !step.equals(".")) {
        steps.add(step);
      }
    }
    String part = String.join("/", steps);
    try {
      // URLDecoder is made for web forms, where + is a space.
      return exists.test(part)
          ? part
          : URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException strayPercent) {
      return part;
    }
  }
}
