package dev.rowsh.xml;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the element of an outline that is the record. Null stands for a file with no records. */
record RecordSearch(String label, XmlNode outline) {
  private static final int MOST_OFFERED = 6;

  /** The repeated element, or else the single record. */
  @Nullable XmlNode find() {
    List<XmlNode> repeated = new ArrayList<>();
    collectRepeated(outline, false, repeated);
    if (repeated.isEmpty()) {
      return single();
    }
    XmlNode first = repeated.get(0);
    // Two <tag>s beside an <Id> may be a list in a single record.
    if (repeated.size() == 1
        && isPlainValue(first)
        && first.parent != null
        && unread(first).stream().anyMatch(node -> node.depth > 2 || !node.isAttribute)) {
      repeated.add(0, wrapped(root()));
    }
    if (repeated.size() == 1) {
      repeated.addAll(otherKinds(first));
    }
    if (repeated.size() > 1) {
      throw ask(label + " has several elements that could be the record", repeated);
    }
    return first;
  }

  /**
   * Elements that look like records under another name, as a credit does among debits: they are as
   * deep as the record, and most of their attributes and children are also the record's.
   */
  List<XmlNode> otherKinds(XmlNode record) {
    return outline
        .tree()
        .filter(node -> node.depth == record.depth && !node.equals(record))
        .filter(
            node ->
                2 * node.parts().stream().filter(part -> record.find(part.step()) != null).count()
                    > node.parts().size())
        .toList();
  }

  // Inside a record, repeated plain values and the markup of a text are no records.
  private static void collectRepeated(XmlNode parent, boolean inRecord, List<XmlNode> found) {
    for (XmlNode node : parent.children.values()) {
      if (node.repeats && !(inRecord && isPlainValue(node))) {
        found.add(node);
      }
      boolean inside = inRecord || node.repeats;
      if (!(inside && node.mixed)) {
        collectRepeated(node, inside, found);
      }
    }
  }

  private static boolean isPlainValue(XmlNode node) {
    return node.isLeaf() || (node.hasText && node.children.isEmpty());
  }

  private @Nullable XmlNode single() {
    return isEmpty() ? null : wrapped(root());
  }

  /** The first element from this one down that does more than wrap another. */
  private static XmlNode wrapped(XmlNode node) {
    if (node.children.size() == 1
        && !node.hasText
        && (node.depth == 1 || node.attributes.isEmpty())) {
      XmlNode child = node.children.values().iterator().next();
      return child.isLeaf() || child.repeats ? node : wrapped(child);
    }
    return node;
  }

  // The root's attributes, such as a date or a count, are about the file.
  private boolean isEmpty() {
    return outline.tree().noneMatch(node -> node.hasText && !(node.isAttribute && node.depth == 2));
  }

  private XmlNode root() {
    return outline.children.values().iterator().next();
  }

  /**
   * The element at a path, which may leave out its first steps unless it starts with a slash.
   *
   * @param proven whether the path has found records in another file, and so is no slip
   */
  @Nullable XmlNode at(String path, boolean proven) {
    List<String> steps = Stream.of(path.split("/")).filter(step -> !step.isEmpty()).toList();
    boolean anchored = path.startsWith("/") && !path.startsWith("//");
    List<XmlNode> reached = anchored ? List.of(outline) : outline.tree().toList();
    for (String step : steps) {
      List<XmlNode> next = new ArrayList<>();
      for (XmlNode parent : reached) {
        XmlNode node = parent.find(step);
        if (node != null && !node.isAttribute) {
          next.add(node);
        }
      }
      if (next.isEmpty()) {
        if (lacksRecords(reached, step, proven)) {
          return null;
        }
        throw ask(label + " has no element at " + JsLiteral.quote(path), likely());
      }
      reached = next;
    }
    if (reached.size() > 1) {
      throw ask(label + " has " + JsLiteral.quote(path) + " in several places", reached);
    }
    return reached.get(0);
  }

  // Tells a file without records from a wrong path, or from records under another name.
  private boolean lacksRecords(List<XmlNode> parents, String step, boolean proven) {
    if (parents.contains(outline)) {
      return parents.size() > 1 && isEmpty();
    }
    List<XmlNode> others =
        parents.stream().flatMap(parent -> parent.children.values().stream()).toList();
    return others.isEmpty()
        ? proven || parents.stream().noneMatch(parent -> parent.hasText)
        : proven
            && others.stream().flatMap(XmlNode::tree).noneMatch(node -> node.repeats)
            && Names.nearest(step, others.stream().map(node -> node.name).toList()) == null;
  }

  private List<XmlNode> likely() {
    List<XmlNode> repeated = new ArrayList<>();
    collectRepeated(outline, false, repeated);
    return repeated.isEmpty() ? List.of(wrapped(root())) : repeated;
  }

  /** The elements and attributes that have values outside the records. */
  List<XmlNode> unread(@Nullable XmlNode record) {
    return outline
        .tree()
        .filter(node -> node.hasText && (record == null || !node.isWithin(record)))
        .toList();
  }

  private static RowshException ask(String problem, List<XmlNode> choices) {
    return new RowshException(
        problem,
        "name the record: "
            + choices.stream()
                .limit(MOST_OFFERED)
                .map(node -> "{at: " + JsLiteral.quote(node.path()) + "}")
                .collect(Collectors.joining(" or "))
            + (choices.size() > MOST_OFFERED ? ", among others" : ""));
  }
}
