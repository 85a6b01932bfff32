package dev.rowsh.excel;

import static dev.rowsh.testing.Xlsx.row;
import static dev.rowsh.testing.Xlsx.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.message.RowshException;
import dev.rowsh.testing.Xlsx;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest extends WorkbookFixture {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          <HTML><p>Sign in => is an HTML page with no table
          <?xml version="1.0"?><orders/> => is XML
          [{"a": 1}] => is JSON
          MIME-Version: 1.0 => is an MHTML
          ID;PWXL;N;E => SYLK
          %PDF-1.4 => is a PDF
          '' => it is empty
          """)
  void saysWhatAFileIsInstead(String content, String message) throws IOException {
    Files.writeString(file(), content);
    assertRefused(message);
  }

  @Test
  void refusesOtherZips() {
    Xlsx.zip(file(), Map.of("content.xml", new byte[0]));
    assertRefused("OpenDocument");
  }

  @Test
  void aDamagedFileIsRefusedOrReadRight() throws IOException {
    new Xlsx()
        .formats("0")
        .strings("<sst><si><t>k</t></si></sst>")
        .sheet("S", rows(row("<c t='s'><v>0</v></c>"), row(12345)))
        .write(file());
    byte[] whole = Files.readAllBytes(file());
    Files.write(file(), Arrays.copyOf(whole, whole.length / 2));
    assertRefused("damaged or cut off");
    for (int at = 0; at < whole.length; at += 3) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 4;
      Files.write(file(), flipped);
      List<String> read;
      try {
        read = lines("S$");
      } catch (RowshException refused) {
        continue;
      }
      assertThat(read).as("byte %d", at).containsExactly("k", "12345");
    }
  }

  @Test
  void theChecksumCountsAlsoForTheTopOfASheet() throws IOException {
    String more = "<row><c><v>2</v></c></row>".repeat(100_000) + "</sheetData>";
    new Xlsx().sheet("S", rows(row("k"), row(1)).replace("</sheetData>", more)).write(file());
    assertThat(lines("S$A1:A2")).containsExactly("k", "1");
    byte[] zip = Files.readAllBytes(file());
    // In the directory at the end of a zip, a part's checksum lies 30 bytes before its name.
    zip[new String(zip, StandardCharsets.ISO_8859_1).lastIndexOf("xl/sheet0.xml") - 30] ^= 1;
    Files.write(file(), zip);

    assertThatThrownBy(() -> lines("S$A1:A2")).hasMessageContaining("the checksum is wrong");
  }

  @Test
  void refusesEntitiesWithoutReadingThem() throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "private");
    new Xlsx()
        .strings(
            "<!DOCTYPE sst [<!ENTITY e SYSTEM '"
                + other.toUri()
                + "'>]><sst><si><t>&e;</t></si></sst>")
        .sheet("S", rows(row("<c t='s'><v>0</v></c>")))
        .write(file());
    assertRefused("DOCTYPE");
  }

  @Test
  void refusesPartsPastTheirLimits() {
    new Xlsx()
        .sheet("S", "<sheetData>" + "<row/>".repeat(12_000_000) + "</sheetData>")
        .write(file());
    assertRefused("inflates past the limit");
    new Xlsx().sheet("S", rows(row("x".repeat(9_000_000)))).write(file());
    assertRefused("longer than the limit");
    new Xlsx().sheet("S", "<a>".repeat(200)).write(file());
    assertRefused("nests elements");
  }

  @Test
  void refusesCellsThatCannotBe() {
    new Xlsx().sheet("S", rows(row("<c t='s'><v>7</v></c>"))).write(file());
    assertRefused("shared string 7");
    new Xlsx()
        .sheet("S", rows(row("<c r='A2'><v>1</v></c>", "<c r='A1'><v>1</v></c>")))
        .write(file());
    assertRefused("row 1 comes after row 2");
  }

  private void assertRefused(String message) {
    assertThatThrownBy(() -> table(null))
        .isInstanceOf(RowshException.class)
        .hasMessageContainingAll("a.xlsx", message);
  }
}
