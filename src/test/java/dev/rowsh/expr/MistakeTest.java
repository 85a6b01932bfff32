package dev.rowsh.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Vector;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each error underlines the part at fault and offers the fix. */
class MistakeTest {
  private static final Scope SCOPE =
      new Scope(
          Evaluation.schema(
              "Name:DT_WSTR,20",
              "Qty:DT_I4",
              "Id:DT_GUID",
              "Hired:DT_DBDATE",
              "Unit Price:DT_R8",
              "E-mail:DT_WSTR,50",
              "Cost (EUR):DT_R8"),
          Variables.of(Map.of("User::Rate", Vector.of(DataType.I4, List.of(2)))),
          null,
          Set.of("Total"));

  @ParameterizedTest
  @CsvSource(
      delimiterString = "-->",
      quoteCharacter = '`',
      textBlock =
          """
          Qty = 1 --> = --> use ==
          (Qty = 1) ? 1 : 0 --> = --> use ==
          Qty <> 1 --> <> --> use !=
          Qty === 1 --> === --> use ==
          Qty < = 1 --> < = --> use <=
          Name == 'Jo' --> 'Jo' --> "Jo"
          Qty > 1 AND Qty < 5 --> AND --> &&
          (Qty > 1) or (Qty < 5) --> or --> ||
          NOT Qty > 1 --> NOT --> use !
          Name IS NULL --> IS --> ISNULL(x)
          Qty IN (1, 2) --> IN --> x == 1 || x == 2
          CASE WHEN Qty > 1 THEN 1 END --> CASE --> condition ? value : otherwise
          CAST(Qty AS int) --> AS --> (DT_I4)x
          ISNULL(Name, "") --> ISNULL(Name, "") --> REPLACENULL
          Qty > 1 ? NULL : Qty --> NULL --> NULL(DT_I4)
          Name == NULL --> NULL --> ISNULL(x)
          CHARINDEX("a", Name) --> CHARINDEX --> FINDSTRING(text, search, 1)
          SUBSTRNG(Name, 1, 2) --> SUBSTRNG --> SUBSTRING(text, start, count)
          "n=" + Qty --> "n=" + Qty --> (DT_WSTR,11)Qty
          Qty * 2 + " items" --> Qty * 2 + " items" --> (DT_WSTR,11)(Qty * 2)
          Name & "x" --> Name --> join text with +
          Name || "x" --> Name --> join text with +
          LEN(Qty) --> Qty --> (DT_WSTR,11)Qty
          Hired > "2020-01-01" --> Hired > "2020-01-01" --> (DT_DBDATE)"2020-01-01"
          Hired - 7 --> Hired - 7 --> DATEADD("day", -7, Hired)
          Id == "6F9619FF-8B86-D011-B42D-00C04FC964FF" --> Id == "6F9619FF-8B86-D011-B42D-00C04FC964FF" --> (DT_GUID)"{6F9619FF
          Qty > 0 ? Qty : "" --> "" --> NULL(DT_I4)
          Unit Price * Qty --> Unit Price --> [Unit Price]
          ROUND(unit price, 2) --> unit price --> [Unit Price]
          (Unit Price) --> Unit Price --> [Unit Price]
          LOWER(E-mail) --> E-mail --> [E-mail]
          Cost (EUR) * 2 --> Cost (EUR) --> [Cost (EUR)]
          UnitPrice --> UnitPrice --> [Unit Price]
          Total * 2 --> Total --> second step
          Rate * 2 --> Rate --> @[User::Rate]
          @User::Rate --> :: --> @[User::Name]
          @[User::Rat] --> @[User::Rat] --> @[User::Rate]
          Name.trim() --> trim --> UPPER(x)
          DATEADD(day, 1, Hired) --> day --> "day"
          (int)Name --> int --> DT_I4
          (DT_WSTR)Qty --> DT_WSTR --> DT_WSTR,50
          (DT_WSTR(50))Qty --> ( --> (DT_WSTR,50)x
          (DT_I4)Hired --> (DT_I4)Hired --> YEAR(x) * 10000
          (DT_STR,5,1251)(DT_STR,5,1252)Name --> (DT_STR,5,1251)(DT_STR,5,1252)Name --> DT_WSTR
          "C:\\data" --> \\d --> \\\\ for a backslash
          3000000000 --> 3000000000 --> 3000000000L
          """)
  void habitsGetTheirFix(String expression, String underlined, String fix) {
    RowshException error = failure(expression);
    List<String> lines = error.getMessage().lines().toList();

    assertThat(error.kind()).isEqualTo(RowshException.Kind.COMPILE);
    assertThat(lines.get(1)).isEqualTo(expression);
    assertThat(expression.substring(lines.get(2).indexOf('^'), lines.get(2).length()))
        .isEqualTo(underlined);
    assertThat(error.fix()).contains(fix);
  }

  @Test
  void onlyTheLineAtFaultIsShown() {
    assertThat(failure("Qty > 1\n\t? Nme\n\t: \"\""))
        .hasMessage("there is no column 'Nme'\n? Nme\n  ^^^");
  }

  @Test
  void aLongLineIsCutAroundTheFault() {
    String message = failure("Qty + ".repeat(100) + "Nme" + " + Qty".repeat(100)).getMessage();
    assertThat(message.lines().toList().get(1))
        .startsWith("...")
        .contains("Nme")
        .endsWith("...")
        .hasSizeLessThan(100);
  }

  @Test
  void controlCharactersNeverReachTheTerminal() {
    assertThat(failure("[\u001b[2J] + 1").getMessage())
        .doesNotContain("\u001b")
        .contains("\\u001b");
  }

  private static RowshException failure(String expression) {
    return catchThrowableOfType(RowshException.class, () -> Expression.compile(expression, SCOPE));
  }
}
