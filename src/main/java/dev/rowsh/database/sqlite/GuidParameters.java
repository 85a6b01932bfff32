package dev.rowsh.database.sqlite;

import dev.rowsh.data.DataType;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.ParameterPlaces;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.TableScopes;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlNames;
import dev.rowsh.syntax.SqlTokens;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets {@code WHERE Id = ?} find a GUID, which SQLite compares as text. A load stores it in upper
 * case, but SQL and other programs may have stored it in lower case or in braces.
 */
final class GuidParameters {
  private static final Pattern GUID =
      Pattern.compile("\\s*\\{?(\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12})}?\\s*");

  private final JdbcRunner jdbc;
  private final String text;

  /** For each parameter, the queries for a value's spelling in the GUID columns that it meets. */
  private final Map<Integer, List<String>> searches = new HashMap<>();

  GuidParameters(JdbcRunner jdbc, String text) {
    this.jdbc = jdbc;
    this.text = text;
  }

  /** The spelling that the column has for a GUID; null if the value is to be bound as usual. */
  @Nullable String spelling(int parameter, @Nullable Object value) throws SQLException {
    if (!(value instanceof String || value instanceof UUID)) {
      return null;
    }
    Matcher guid = GUID.matcher(value.toString());
    if (!guid.matches()) {
      return null;
    }
    List<String> queries = searches.get(parameter);
    if (queries == null) {
      queries = searchesFor(parameter - 1);
      searches.put(parameter, queries);
    }
    String upper = guid.group(1).toUpperCase(Locale.ROOT);
    String given = value instanceof String spelt ? spelt : upper;
    List<String> found = new ArrayList<>();
    for (String query : queries) {
      found.addAll(jdbc.texts(query, given, upper));
    }
    return found.contains(given) ? given : found.stream().findFirst().orElse(null);
  }

  private List<String> searchesFor(int parameter) throws SQLException {
    SqlEditor sql = SqlEditor.of(text, SqlTokens.Syntax.SQLITE);
    List<String> queries = new ArrayList<>();
    ParameterPlaces places = new ParameterPlaces(sql);
    TableScopes scopes = new TableScopes(sql);
    List<Integer> numbers = places.valueNumbers();
    List<ParameterPlaces.Meeting> meetings =
        IntStream.range(0, numbers.size())
            .filter(mark -> numbers.get(mark) == parameter)
            .boxed()
            .flatMap(mark -> places.of(mark).stream())
            .toList();
    for (ParameterPlaces.Meeting meeting : meetings) {
      // UPPER(Id) does not have the spelling of Id.
      if (meeting.kind() != ParameterPlaces.Kind.MATCHED || sql.is(meeting.last(), ")")) {
        continue;
      }
      for (int keyword : scopes.tableKeywords()) {
        TableName table = scopes.tableAfter(keyword);
        if (table != null && holdsGuids(table, meeting.column())) {
          queries.add(
              "SELECT DISTINCT %s FROM %s WHERE %1$s IN (?1, ?2, lower(?2), '{' || ?2 || '}', lower('{' || ?2 || '}'))"
                  .formatted(SqlNames.quote(meeting.column()), SqlNames.quote(table.name())));
        }
      }
    }
    return queries.stream().distinct().toList();
  }

  private boolean holdsGuids(TableName table, String column) throws SQLException {
    String query = "SELECT type FROM pragma_table_info(?) WHERE name = ? COLLATE NOCASE";
    return jdbc.texts(query, table.name(), column).stream()
        .anyMatch(type -> SqliteTypes.ofColumn(type).equals(DataType.GUID));
  }
}
