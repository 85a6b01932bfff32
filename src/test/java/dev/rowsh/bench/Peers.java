package dev.rowsh.bench;

import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.graalvm.polyglot.Context;

/** The peers that are Java libraries, each run as a process of its own. */
public final class Peers {
  static final String CREATE_TABLE =
      "CREATE TABLE T (CustomerKey int, CustomerName nvarchar(255), Gender nvarchar(255), MaritalStatus nvarchar(255),"
          + " YearlyIncome numeric(8,2), Country nvarchar(255), State nvarchar(255), BirthDate date, HireDate nvarchar(255), Email nvarchar(255),"
          + " NameLength int, UpperName nvarchar(255), Sex nvarchar(6), Hired date)";

  private Peers() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    switch (arguments[0]) {
      case "fastexcel" -> readEveryCell(new File(arguments[1]));
      case "insert" -> insert(arguments[1], Integer.parseInt(arguments[2]));
      case "duckdb" -> runInDuckDb(arguments[1]);
      default -> evaluateOne();
    }
  }

  private static void readEveryCell(File file) throws IOException {
    try (ReadableWorkbook book = new ReadableWorkbook(file);
        Stream<Row> rows = book.getFirstSheet().openStream()) {
      System.out.println(
          rows.mapToLong(row -> row.stream().filter(cell -> cell.getValue() != null).count())
              .sum());
    }
  }

  private static void insert(String file, int rows) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.execute(CREATE_TABLE);
      connection.setAutoCommit(false);
      Object[] values = {
        0,
        "Ada Lindgren",
        "F",
        "M",
        81234.56,
        "United States",
        "Texas",
        "1980-05-06",
        "2011-12-13",
        "",
        12,
        "ADA LINDGREN",
        "Female",
        "2011-12-13"
      };
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO T VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)")) {
        for (int key = 1; key <= rows; key++) {
          values[0] = key;
          values[9] = "user" + key + "@example.com";
          for (int column = 0; column < values.length; column++) {
            insert.setObject(column + 1, values[column]);
          }
          insert.addBatch();
          if (key % 10_000 == 0 || key == rows) {
            insert.executeBatch();
          }
        }
      }
      connection.commit();
    }
  }

  private static void runInDuckDb(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static void evaluateOne() {
    try (Context context =
        Context.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build()) {
      System.out.println(context.eval("js", "1"));
    }
  }
}
