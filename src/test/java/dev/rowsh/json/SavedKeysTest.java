package dev.rowsh.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a saved script makes of a later file whose keys differ. */
class SavedKeysTest {
  private static final String SAVED =
      "json('*.json', {types: {id: 'whole', tip: 'number', note: 'text', '*': 'unexpected'}})";
  private static final String ROWS = "JSON.stringify(" + SAVED + ".toArray())";

  @TempDir Path folder;

  private Cli with(String json) {
    return new Cli(folder).withFile("a.json", json.replace('\'', '"'));
  }

  @Test
  void aMissingKeyIsNullInItsSavedPlace() {
    assertThat(with("[{'note': 'x', 'id': 1}]").eval(ROWS).replace('"', '\''))
        .isEqualTo("[{'id':1,'tip':null,'note':'x'}]");
  }

  @Test
  void theFilesOfAGlobMayLackDifferentKeys() {
    Cli cli = with("[{'id': 1, 'tip': 2}]").withFile("b.json", "[{\"id\": 2}]");
    assertThat(cli.eval(ROWS).replace('"', '\''))
        .isEqualTo("[{'id':1,'tip':2,'note':null},{'id':2,'tip':null,'note':null}]");
  }

  @Test
  void anEmptyFileHasTheSavedColumns() {
    assertThat(with("[]").eval(SAVED + ".filter('tip > 1').count()")).isEqualTo("0");
  }

  @Test
  void aMissingKeyBesideANewOneStops() {
    assertThat(with("[{'id': 1, 'tips': 2, 'note': 'x'}]").fail(ROWS))
        .contains("lacks 'tip' and adds 'tips'", "renamed");
  }

  @Test
  void aMisspeltNameInOtherTypesIsAnError() {
    assertThat(with("[{'id': 1}]").fail("json('a.json', {types: {idd: 'whole'}})")).contains("idd");
  }
}
