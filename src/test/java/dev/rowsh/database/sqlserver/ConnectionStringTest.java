package dev.rowsh.database.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.database.spi.ConnectOptions;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.Properties;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionStringTest {
  private static Properties parse(String text) {
    return new ConnectionString(text, ConnectOptions.NONE).driverProperties();
  }

  private static String error(String text) {
    RowshException failure = Assertions.assertThrows(RowshException.class, () -> parse(text));
    return failure.getMessage() + " / " + failure.fix();
  }

  @Test
  void readsAnOleDbStringAsSsisSavesIt() {
    assertThat(
            parse(
                "Data Source=SQL01\\Sales;User ID=etl;Initial Catalog=DW;Provider=SQLNCLI11.1;"
                    + "Persist Security Info=True;Auto Translate=False;Initial File Name=\"\";"
                    + "Server SPN=\"\";Application Name=SSIS-Load-{5F2A}SQL01.DW;"))
        .containsEntry("serverName", "SQL01")
        .containsEntry("instanceName", "Sales")
        .containsEntry("databaseName", "DW")
        .containsEntry("user", "etl")
        .containsEntry("applicationName", "SSIS-Load-{5F2A}SQL01.DW")
        .doesNotContainKeys("encrypt", "trustServerCertificate", "serverSpn");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Server=.                                        | localhost
          DATA SOURCE = (local)\\SQLEXPRESS ; DATABASE=İK | localhost\\SQLEXPRESS/İK
          Server=tcp:db.example, 1444                     | db.example,1444
          Addr=h\\i,1500;pwd=x                            | h\\i,1500
          Server=::1,1433                                 | ::1,1433
          Server=old\\i,1;Server=new                      | new
          Driver={ODBC Driver 18 for SQL Server};Server=h | h
          jdbc:sqlserver://h\\i:1500;database=d           | h\\i,1500/d
          jdbc:sqlserver://;serverName=h;port=2           | h,2
          """)
  void findsTheServer(String text, String label) {
    assertThat(SqlServerConnector.accepts(text)).isTrue();
    assertThat(SqlServerConnector.of(text, ConnectOptions.NONE).label()).isEqualTo(label);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"demo.db", "data/year=2024/a.duckdb", "jdbc:postgresql://h/d?user=a;password=b"})
  void leavesOtherTargetsAlone(String text) {
    assertThat(SqlServerConnector.accepts(text)).isFalse();
  }

  @Test
  void translatesValuesThatTheDriverWouldRefuse() {
    assertThat(
            parse(
                "Server=h;Integrated Security=SSPI;Encrypt=Optional;TrustServerCertificate=Yes;"
                    + "Authentication=Active Directory Default;Application Intent=ReadOnly;Access Token=t"))
        .containsEntry("integratedSecurity", "true")
        .containsEntry("encrypt", "false")
        .containsEntry("trustServerCertificate", "true")
        .containsEntry("authentication", "ActiveDirectoryDefault")
        .containsEntry("applicationIntent", "ReadOnly")
        .containsEntry("accessToken", "t");
  }

  @Test
  void overridesPropertiesThatWouldChangeValues() {
    assertThat(
            parse(
                "jdbc:sqlserver://h;sendStringParametersAsUnicode=false;useBulkCopyForBatchInsert=true"))
        .containsEntry("sendStringParametersAsUnicode", "true")
        .containsEntry("useBulkCopyForBatchInsert", "false");
  }

  @Property(tries = 200, seed = "5")
  void anyPasswordSurvivesQuoting(
      @ForAll @Chars({';', '=', '"', '\'', '{', '}', ' ', 'a'}) @StringLength(min = 1, max = 8)
          String password) {
    assertThat(
            List.of(
                "Server=h;Password=\"" + password.replace("\"", "\"\"") + "\";Database=d",
                "Password = '" + password.replace("'", "''") + "' ;Server=h",
                "jdbc:sqlserver://h;password={" + password.replace("}", "}}") + "}"))
        .allSatisfy(text -> assertThat(parse(text)).containsEntry("password", password));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Server=h;Inital Catalog=d                      | 'Inital Catalog' / did you mean 'Initial Catalog'?
          jdbc:sqlserver://h;databseName=d               | did you mean 'databaseName'?
          Database=d                                     | names no server
          Server=(localdb)\\MSSQLLocalDB                 | only by TCP
          Server=np:\\\\h\\pipe\\sql                     | only by TCP
          Server=h:1433                                  | a comma, not a colon
          Server=h,99999                                 | port
          Mode=Read;Provider=Microsoft.ACE.OLEDB.12.0    | excel(path)
          """)
  void explainsWhatIsWrong(String text, String expected) {
    assertThat(error(text)).contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Server=h;Password=ab;hunter2",
        "Server=h;Password=ab;hunter2=x",
        "Server=h;Password=\"hunter2",
        "Server=h;Password='a'hunter2",
        "Server=h;Pasword=ab;hunter2=x",
        "Server=h Password=hunter2",
        "Server=h;Password hunter2=",
        "Server=h;Database=d Password=hunter2",
        "Provider=Other,Password=hunter2",
        "jdbc:sqlserver://etl:hunter2@h",
        "jdbc:sqlserver://h?password=hunter2"
      })
  void neverQuotesAMistypedPassword(String text) {
    assertThat(error(text)).doesNotContain("hunter2");
  }
}
