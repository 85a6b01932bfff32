package dev.rowsh.steps.cleaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidValuesTest {
  private static final List<String> STATES =
      List.of(
          ("Alabama,Alaska,Arizona,Arkansas,California,Colorado,Connecticut,Delaware,Florida,Georgia,"
                  + "Hawaii,Idaho,Illinois,Indiana,Iowa,Kansas,Kentucky,Louisiana,Maine,Maryland,"
                  + "Massachusetts,Michigan,Minnesota,Mississippi,Missouri,Montana,Nebraska,Nevada,"
                  + "New Hampshire,New Jersey,New Mexico,New York,North Carolina,North Dakota,Ohio,"
                  + "Oklahoma,Oregon,Pennsylvania,Rhode Island,South Carolina,South Dakota,Tennessee,"
                  + "Texas,Utah,Vermont,Virginia,Washington,West Virginia,Wisconsin,Wyoming")
              .split(","));

  private static List<String> places() {
    Set<String> places = new TreeSet<>(STATES);
    for (String code : Locale.getISOCountries()) {
      Locale country = new Locale("", code);
      places.addAll(List.of(code, country.getISO3Country(), country.getDisplayCountry(Locale.US)));
    }
    return List.copyOf(places);
  }

  @Test
  void noStateCountryOrCountryCodeIsTakenForAnother() {
    List<String> places = places();
    List<String> taken = new ArrayList<>();
    for (String place : places) {
      List<String> others = places.stream().filter(other -> !other.equals(place)).toList();
      new ValidValues(others).matches(place).forEach(other -> taken.add(place + " -> " + other));
    }
    assertThat(taken).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Texsa | Texas
      Taxes | Texas
      TEXAS | Texas
      Texs | Texas
      Tezas | Texas
      Texass | Texas
      Ohoi | Ohio
      Flordia | Florida
      Californa | California
      Missisipi | Mississippi
      Pensilvania | Pennsylvania
      Conneticut | Connecticut
      new-york | New York
      NewYork | New York
      New Yrok | New York
      Carolina, North | North Carolina
      Untied States | United States
      Germeny | Germany
      Phillipines | Philippines
      Curacao | Curaçao
      u.s.a. | USA
      """)
  void aSlipFindsItsValue(String typed, String right) {
    assertThat(new ValidValues(places()).matches(typed)).containsExactly(right);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Iowa | Idaho
      Austria | Australia
      Iran | Iraq
      Iceland | Ireland
      Gambia | Zambia
      Russia | Prussia
      India | Indiana
      Dominica | Dominican
      North Korea | South Korea
      Male | Female
      Active | Inactive
      Employee | Employer
      Daniel | Daniela
      Mario | Maria
      James Thomas | Thomas James
      Product A | Product B
      Henry XVII | Henry XVIII
      Warehouse 12 | Warehouse 21
      Warehouse 1 | Warehouse 11
      SKU-10023 | SKU-10032
      Delta-100 | Detla-100
      ABCDE 100 | ABCED 100
      KLAX | KLXA
      1.5 | 15
      1-23 | 12-3
      1 23 | 12 3
      -5 | 5
      (5) | 5
      C++ | C
      A- | A
      ann.smith@example.com | annsmith@example.com
      """)
  void differentThingsStayApart(String one, String other) {
    assertThat(new ValidValues(List.of(one)).matches(other)).isEmpty();
    assertThat(new ValidValues(List.of(other)).matches(one)).isEmpty();
  }

  @Test
  void aWordForNullIsNoPlace() {
    assertThat(new ValidValues(List.of("NA", "Noen")).matches("N/A")).isEmpty();
    assertThat(new ValidValues(List.of("NA", "Noen")).matches("None")).isEmpty();
  }

  @Test
  void aRivalOneEditAwayLeavesDoubt() {
    assertThat(new ValidValues(List.of("Iceland", "Ireland")).matches("Ixeland"))
        .containsExactly("Iceland", "Ireland");
  }
}
