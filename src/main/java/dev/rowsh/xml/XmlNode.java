package dev.rowsh.xml;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * All the elements, or all the attributes, at one path such as {@code /orders/order/@id}. A tree of
 * these is a document's outline. Its top stands for the document, above the root element.
 */
final class XmlNode {
  final @Nullable XmlNode parent;
  final QName tag;
  final boolean isAttribute;
  final int depth;
  final Map<QName, XmlNode> attributes = new LinkedHashMap<>();
  final Map<QName, XmlNode> children = new LinkedHashMap<>();

  /** The local name, with a prefix only where a sibling has the same. */
  String name;

  /** Whether one parent has several. */
  boolean repeats;

  boolean hasText;

  /** Whether one has both text and child elements. */
  boolean mixed;

  /** While surveying, the number of the last parent that had one. */
  long lastParent = -1;

  XmlNode() {
    this(null, new QName(""), false);
  }

  private XmlNode(@Nullable XmlNode parent, QName tag, boolean isAttribute) {
    this.parent = parent;
    this.tag = tag;
    this.isAttribute = isAttribute;
    depth = parent == null ? 0 : parent.depth + 1;
    name = tag.getLocalPart();
    hasText = isAttribute;
  }

  /** The child or attribute with this tag, which is added if it is new. */
  XmlNode add(QName tag, boolean attribute) {
    return (attribute ? attributes : children)
        .computeIfAbsent(tag, unused -> new XmlNode(this, tag, attribute));
  }

  /** Adds what another document has at this path. */
  void merge(XmlNode other) {
    repeats |= other.repeats;
    hasText |= other.hasText;
    mixed |= other.mixed;
    other.parts().forEach(part -> add(part.tag, part.isAttribute).merge(part));
  }

  /** Names everything below, once the outline is complete. */
  void settleNames() {
    settleNames(attributes.values());
    settleNames(children.values());
    children.values().forEach(XmlNode::settleNames);
  }

  private static void settleNames(Collection<XmlNode> siblings) {
    Map<String, Integer> uses = new HashMap<>();
    siblings.forEach(node -> uses.merge(node.tag.getLocalPart(), 1, Integer::sum));
    Set<String> taken = new HashSet<>();
    for (XmlNode node : siblings) {
      String local = node.tag.getLocalPart();
      String base = uses.getOrDefault(local, 0) > 1 ? node.prefixed() : local;
      node.name = base;
      for (int copy = 2; !taken.add(node.name); copy++) {
        node.name = base + "_" + copy;
      }
    }
  }

  String prefixed() {
    return (tag.getPrefix().isEmpty() ? "" : tag.getPrefix() + ":") + tag.getLocalPart();
  }

  /** What one step of a path names: {@code line}, {@code @id} or {@code ns:line}. */
  @Nullable XmlNode find(String step) {
    boolean attribute = step.startsWith("@");
    String wanted = attribute ? step.substring(1) : step;
    String local = wanted.substring(wanted.indexOf(':') + 1);
    XmlNode found = null;
    for (XmlNode node : (attribute ? attributes : children).values()) {
      if (node.name.equals(wanted)) {
        return node;
      }
      // A prefix is the writer's choice, so it counts only where it tells siblings apart.
      found = node.name.equals(local) ? node : found;
    }
    return found;
  }

  /** The attributes, and then the children. */
  List<XmlNode> parts() {
    List<XmlNode> parts = new ArrayList<>(attributes.values());
    parts.addAll(children.values());
    return parts;
  }

  /** This node and all below it. */
  Stream<XmlNode> tree() {
    return Stream.concat(Stream.of(this), parts().stream().flatMap(XmlNode::tree));
  }

  boolean isLeaf() {
    return attributes.isEmpty() && children.isEmpty();
  }

  boolean isWithin(XmlNode outer) {
    return equals(outer) || (parent != null && parent.isWithin(outer));
  }

  String step() {
    return isAttribute ? "@" + name : name;
  }

  /** The name as a column or a JSON key. An attribute has its @ only beside a child of its name. */
  String key() {
    return isAttribute && parent != null && (parent.name.equals(name) || parent.find(name) != null)
        ? step()
        : name;
  }

  String path() {
    return parent == null ? "" : parent.path() + "/" + step();
  }
}
