package dev.rowsh.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.rowsh.data.DataType;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the cases drawn from SSIS's documentation and from public reports of its behaviour. */
class ConformanceTest {
  @TestFactory
  List<DynamicTest> cases() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (JsonParser json =
        new JsonFactory().createParser(getClass().getResourceAsStream("cases.jsonl"))) {
      while (json.nextToken() == JsonToken.START_OBJECT) {
        Map<String, String> fields = new HashMap<>();
        while (json.nextValue() != JsonToken.END_OBJECT) {
          fields.put(json.currentName(), json.getValueAsString());
        }
        tests.add(
            DynamicTest.dynamicTest(
                fields.get("id") + ": " + fields.get("expr"), () -> check(fields)));
      }
    }
    assertThat(tests).hasSize(374);
    return tests;
  }

  private static void check(Map<String, String> expected) {
    String expression = expected.get("expr");
    String error = expected.get("error");
    if ("compile".equals(error)) {
      assertThatExceptionOfType(RowshException.class)
          .isThrownBy(() -> Evaluation.of(expression))
          .withMessageContaining("^")
          .matches(e -> e.kind() == RowshException.Kind.COMPILE);
      return;
    }
    Evaluation.Result result = Evaluation.of(expression);
    if (error != null) {
      assertThat(result.problem()).isNotNull();
      assertThat(result.problem().isTruncation()).isEqualTo(error.equals("truncation"));
      return;
    }
    assertThat(result.problem()).isNull();
    DataType type = result.value().type();
    if (expected.containsKey("type")) {
      assertThat(type.kind().ssisName()).isEqualTo(expected.get("type"));
    }
    String value = expected.get("expect");
    if (value != null && type.isNumber()) {
      assertThat(new BigDecimal(result.text()))
          .isCloseTo(
              new BigDecimal(value), within(new BigDecimal(expected.getOrDefault("tol", "0"))));
    } else {
      assertThat(result.text()).isEqualTo(value);
    }
  }
}
