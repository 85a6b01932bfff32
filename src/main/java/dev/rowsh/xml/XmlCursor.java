package dev.rowsh.xml;

import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a document, which stops at each element of one path and takes from it the values
 * of the columns with that scope. An ancestor has a cursor of its own, ahead of the records', so
 * its values are known even if they come after them.
 */
final class XmlCursor implements AutoCloseable {
  private static final int MOST_PARTS = 250_000;

  private final XmlInput input;
  private final XmlNode scope;
  private final List<XmlColumn> columns;
  private final List<Integer> own = new ArrayList<>();
  private final Map<XmlNode, List<Integer>> columnsBySource = new HashMap<>();
  private final Set<XmlNode> wanted = new HashSet<>();
  private final Set<XmlNode> wantedWhole = new HashSet<>();
  private final Map<Integer, List<XmlElement>> lists = new HashMap<>();

  /** For each depth, how many elements on the way to the scope have started. */
  private final long[] started = new long[XmlParsers.DEEPEST + 1];

  private XmlNode position;
  private int line;
  private int parts;
  private long characters;

  XmlCursor(XmlDocument document, XmlNode scope, List<XmlColumn> columns) {
    this.scope = scope;
    this.columns = columns;
    position = document.outline;
    for (int column = 0; column < columns.size(); column++) {
      XmlNode source = columns.get(column).source();
      if (source != null && columns.get(column).scope().equals(scope)) {
        own.add(column);
        columnsBySource.computeIfAbsent(source, unused -> new ArrayList<>()).add(column);
        source.tree().forEach(wantedWhole::add);
        for (XmlNode node = source; node != null; node = node.parent) {
          wanted.add(node);
        }
      }
    }
    wanted.addAll(wantedWhole);
    input = document.open();
  }

  /** The line on which the current element starts. */
  int line() {
    return line;
  }

  /** Moves to the next element and sets its columns in {@code row}; false at the end. */
  boolean next(@Nullable String[] row) {
    while (true) {
      int event = input.next();
      if (event == XMLStreamConstants.END_DOCUMENT) {
        return false;
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        position = Objects.requireNonNull(position.parent);
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        XmlNode node = known(position.children, input.reader.getName());
        if (!scope.isWithin(node)) {
          input.skip();
          continue;
        }
        started[node.depth]++;
        if (node.equals(scope)) {
          take(row);
          return true;
        }
        position = node;
      }
    }
  }

  /** Moves to the ancestor of another cursor's element. */
  void follow(XmlCursor records, @Nullable String[] row) {
    while (started[scope.depth] < records.started[scope.depth]) {
      if (!next(row)) {
        throw changed();
      }
    }
  }

  private void take(@Nullable String[] row) {
    line = input.line();
    parts = 0;
    characters = 0;
    for (int column : own) {
      row[column] = null;
    }
    collect(read(scope, 0), row);
    lists.forEach((column, elements) -> row[column] = XmlElement.array(elements));
    lists.clear();
  }

  private void collect(XmlElement element, @Nullable String[] row) {
    for (int column : columnsBySource.getOrDefault(element.node, List.of())) {
      if (columns.get(column).list()) {
        lists.computeIfAbsent(column, unused -> new ArrayList<>()).add(element);
      } else {
        row[column] = element.value();
      }
    }
    for (XmlElement part : element.parts) {
      collect(part, row);
    }
  }

  private XmlElement read(XmlNode node, int offset) {
    XmlElement element = new XmlElement(node, offset);
    for (int at = 0; at < input.reader.getAttributeCount(); at++) {
      QName tag = input.reader.getAttributeName(at);
      if (XmlInput.isData(tag)) {
        XmlElement attribute = new XmlElement(known(node.attributes, tag), 0);
        attribute.text = input.reader.getAttributeValue(at);
        count(1, attribute.text.length());
        element.parts.add(attribute);
      }
    }
    boolean keepsText = wantedWhole.contains(node);
    StringBuilder text = new StringBuilder();
    for (int event = input.next(); event != XMLStreamConstants.END_ELEMENT; event = input.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        XmlNode child = known(node.children, input.reader.getName());
        if (wanted.contains(child)) {
          count(1, 0);
          element.parts.add(read(child, text.length()));
        } else {
          input.skip();
        }
      } else if (keepsText
          && (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)) {
        int start = text.length();
        count(0, input.reader.getTextLength());
        text.append(
            input.reader.getTextCharacters(),
            input.reader.getTextStart(),
            input.reader.getTextLength());
        if (event == XMLStreamConstants.CDATA) {
          element.cdataStart = element.cdataStart < 0 ? start : element.cdataStart;
          element.cdataEnd = text.length();
        }
      }
    }
    element.text = text.toString();
    return element;
  }

  private void count(int moreParts, int moreCharacters) {
    parts += moreParts;
    characters += moreCharacters;
    if (parts > MOST_PARTS || characters > CellWriter.MAX_ROW_CHARS) {
      throw input.refusal(
          "the <"
              + scope.name
              + "> that starts on line "
              + line
              + " has more than "
              + (parts > MOST_PARTS
                  ? Plural.count(MOST_PARTS, "element") + " and attributes"
                  : Plural.count(CellWriter.MAX_ROW_CHARS, "character"))
              + ", the limit",
          parts > 1 ? "if it holds the records, name their element with the at option" : null);
    }
  }

  private XmlNode known(Map<QName, XmlNode> nodes, QName tag) {
    XmlNode node = nodes.get(tag);
    if (node == null) {
      throw changed();
    }
    return node;
  }

  private RowshException changed() {
    return input.refusal("the file changed while it was read", "read it again once it is complete");
  }

  @Override
  public void close() {
    input.close();
  }
}
