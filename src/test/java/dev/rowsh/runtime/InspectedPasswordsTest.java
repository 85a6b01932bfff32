package dev.rowsh.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectedPasswordsTest {
  @ParameterizedTest
  @ValueSource(strings = {"hunter2", "it's, mine", "two' words", "ends'"})
  void aStringKeepsItsClosingQuoteAndShowsNothingOfItsPassword(String password) {
    String shown = JsLiteral.quote("Server=s;Password=" + password);
    PasswordMask mask = new PasswordMask();
    assertThat(mask.maskInspected(shown)).isEqualTo("'Server=s;Password=***'");
    assertThat(mask.maskInspected("{ to: " + shown + ", n: 1 }"))
        .isEqualTo("{ to: 'Server=s;Password=***', n: 1 }");
  }
}
