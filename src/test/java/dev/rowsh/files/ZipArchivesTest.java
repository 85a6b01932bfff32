package dev.rowsh.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.shell.Opening;
import dev.rowsh.shell.Transcript;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipArchivesTest {
  // Where these fields are in a member's entry of the central directory.
  private static final int FLAGS = 8;
  private static final int CHECKSUM = 16;
  private static final int SIZE = 24;

  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void start() {
    cli = new Cli(folder);
  }

  private void zip(String name, String... namesAndContents) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      for (int at = 0; at < namesAndContents.length; at += 2) {
        out.putNextEntry(new ZipEntry(namesAndContents[at]));
        out.write(namesAndContents[at + 1].getBytes(ISO_8859_1));
      }
    }
  }

  private String failWith(int field, int value, int rows) throws IOException {
    zip("a.zip", "x.csv", "Id,Name\n" + "1,tea\n".repeat(rows));
    byte[] bytes = Files.readAllBytes(folder.resolve("a.zip"));
    int entry = new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2");
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(entry + field, value);
    Files.write(folder.resolve("a.zip"), bytes);
    return cli.fail("csv('a.zip')");
  }

  @Test
  void readsTheOneMember() throws IOException {
    try (InputStream file = getClass().getResourceAsStream("/dev/rowsh/field/zipped.zip")) {
      Files.copy(file, folder.resolve("zipped.zip"));
    }
    assertThat(cli.eval("csv('zipped.zip')")).isEqualTo("Id,Qty\n1,5\n2,6");
    zip("A.ZIP", "d/", "", "d/x.csv", "Id\n1", "__MACOSX/d/._x.csv", "?", "d/.DS_Store", "?");
    assertThat(cli.eval("csv('A.ZIP', {fileColumn: 'F'})")).isEqualTo("Id,F\n1,d/x.csv");
  }

  @Test
  void asksAmongSeveralAndTakesPathsAndGlobs() throws IOException {
    zip("a.zip", "y.csv", "Id\n2", "x.csv", "Id\n1", "d\\z[1].csv", "Id\n3", "note.txt", "hi");
    assertThat(cli.fail("csv('a.zip')")).contains("several", "'a.zip/**/*.csv'");
    assertThat(cli.eval("csv('a.zip/*.csv', {fileColumn: 'F'})"))
        .isEqualTo("Id,F\n1,x.csv\n2,y.csv");
    assertThat(cli.eval("csv('a.zip/**/*.csv')")).isEqualTo("Id\n3\n1\n2");
    assertThat(cli.eval("csv('a.zip/d/z[1].csv')")).isEqualTo("Id\n3");
    assertThat(cli.fail("csv('a.zip/w.csv')")).contains("no file matches", "'x.csv'");
    assertThat(cli.fail("csv('b.zip/w.csv')")).contains("there is no file 'b.zip'");
    assertThat(cli.fail("csv('a.zip/y.csv', {types: {Id: 'DT_DBDATE'}})"))
        .contains("a.zip/y.csv:2");
  }

  @Test
  void readsAGlobOfArchives() throws IOException {
    zip("in/1.zip", "x.csv", "Id\n1");
    zip("in/2.zip", "x.csv", "Id\n2");
    String both = "Id,F\n1,1.zip/x.csv\n2,2.zip/x.csv";
    assertThat(cli.eval("csv('in/*.zip', {fileColumn: 'F'})")).isEqualTo(both);
    zip("in/3.zip", "note.txt", "hi");
    assertThat(cli.eval("csv('in/*.zip/*.csv', {fileColumn: 'F'})")).isEqualTo(both);
  }

  @Test
  void readsAnArchiveOfManyMembers() throws IOException {
    zip(
        "a.zip",
        IntStream.range(0, 150)
            .boxed()
            .flatMap(id -> Stream.of(id + ".csv", "Id\n" + id))
            .toArray(String[]::new));
    assertThat(cli.eval("csv('a.zip/*.csv').distinct().count()")).isEqualTo("150");
  }

  @Test
  void servesEveryFormat() throws IOException {
    cli.eval("rows([{Id: 1}]).into(excel('b.xlsx', 'S'))");
    String book = Files.readString(folder.resolve("b.xlsx"), ISO_8859_1);
    zip("a.zip", "../up.xlsx", book, "a.json", "[{\"Id\":1}]", "a.xml", "<r><i Id='1'/></r>");
    zip("one.zip", "b.xlsx", book);
    Files.copy(folder.resolve("b.xlsx"), folder.resolve("renamed.zip"));
    for (String code :
        new String[] {
          "excel('a.zip/*.xlsx')",
          "excel('one.zip')",
          "workbook('one.zip').table('S$')",
          "workbook('one.zip').query('SELECT * FROM [S$]')",
          "excel('renamed.zip')",
          "json('a.zip/a.json')",
          "xml('a.zip/a.xml')"
        }) {
      assertThat(cli.eval(code)).as(code).isEqualTo("Id\n1");
    }
    assertThat(folder.resolveSibling("up.xlsx")).doesNotExist();
    assertThat(cli.fail("csv('b.xlsx')")).contains("excel('b.xlsx')");
  }

  @Test
  void aGlobIgnoresCaseOnDiskAndInAnArchive() throws IOException {
    cli.withFile("jan.csv", "Id\n1").withFile("FEB.CSV", "Id\n2");
    assertThat(cli.eval("csv('*.csv')")).isEqualTo("Id\n2\n1");
    assertThat(cli.eval("csv('J*.{CSV,TXT}')")).isEqualTo("Id\n1");
    zip("1.zip", "out/jan.csv", "Id\n1", "out/FEB.CSV", "Id\n2");
    zip("2.ZIP", "OUT/JAN.CSV", "Id\n3");
    assertThat(cli.eval("csv('1.zip/**/*.csv')")).isEqualTo("Id\n2\n1");
    assertThat(cli.eval("csv('*.zip/out/jan.csv')")).isEqualTo("Id\n1\n3");
  }

  @Test
  void offersEachKindOfMemberWithTheCommonestFirst() throws IOException {
    zip("a.zip", "A [2].xlsx", "?", "out/jan.csv", "Id\n1", "out/FEB.CSV", "Id\n2");
    assertThat(cli.fail("csv('a.zip')"))
        .contains("'a.zip/out/FEB.CSV' or 'a.zip/out/*.csv' or 'a.zip/A [2].xlsx'");
    assertThat(cli.eval("csv('a.zip/out/*.csv').count()")).isEqualTo("2");
  }

  @Test
  void thePromptOpensAnArchiveAsItsMember() throws IOException {
    cli.eval("rows([{Id: 1}]).into(excel('b.xlsx', 'Stock'))");
    zip("a.zip", "b.XLSX", Files.readString(folder.resolve("b.xlsx"), ISO_8859_1));
    assertThat(cli.run("a.zip").out()).contains("Id", "DT_R8", "1 row");
    zip("a.zip", "b.json", "[]");
    assertThat(Opening.of(folder, "a.zip")).contains("json('a.zip')");
    zip("a.zip", "b.json", "[]", "c.csv", "Id");
    assertThat(cli.run("a.zip").err()).contains("holds several files");
  }

  @Test
  void refusesWhatIsEncryptedDamagedOrPastTheLimit() throws IOException {
    assertThat(failWith(FLAGS, 8 << 16 | 1, 1)).contains("a.zip/x.csv is encrypted");
    assertThat(failWith(FLAGS, 95 << 16, 1)).contains("a.zip/x.csv is compressed by a method");
    assertThat(failWith(CHECKSUM, 1, 1)).contains("a.zip/x.csv is damaged", "checksum");
    assertThat(failWith(CHECKSUM, 1, 50_000)).contains("a.zip/x.csv is damaged", "checksum");
    assertThat(failWith(SIZE, 3, 1)).contains("a.zip/x.csv is damaged", "size");
    assertThat(failWith(SIZE, 1000, 1)).contains("a.zip/x.csv is damaged", "size");
    assertThat(failWith(SIZE, 1 << 30, 1)).contains("expands past the limit");
    Path file = folder.resolve("a.zip");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 60));
    assertThat(cli.fail("csv('a.zip')")).contains("a.zip is damaged or cut off");
    zip("a.zip");
    assertThat(cli.fail("csv('a.zip')")).contains("no files");
  }

  @Test
  void noticesAChangedArchive() throws IOException {
    zip("a.zip", "x.csv", "Id\n1");
    try (Transcript session = new Transcript(folder, 100)) {
      session.run("const data = csv('a.zip')");
      session.run("data.into(csv('old.csv'))");
      zip("a.zip", "x.csv", "Id\n1\n22");
      session.run("data.into(csv('new.csv'))");
    }
    assertThat(Files.readAllLines(folder.resolve("new.csv"))).containsExactly("Id", "1", "22");
  }

  @Test
  void refusesLoadsButNotIntoAFolderNamedSo() throws IOException {
    zip("a.zip", "x.csv", "Id\n1");
    for (String target :
        new String[] {
          "csv('a.zip')", "csv('a.zip/x.csv')", "json('b.zip')", "excel('a.zip/b.xlsx')"
        }) {
      assertThat(cli.fail("rows([{Id: 2}]).into(" + target + ")")).contains("can only be read");
    }
    Files.createDirectory(folder.resolve("d.zip"));
    cli.eval("csv('a.zip').into(csv('d.zip/x.csv'))");
    assertThat(cli.eval("csv('d.zip/*.csv')")).isEqualTo("Id\n1");
    assertThat(cli.eval("csv('*.zip/x.csv').count()")).isEqualTo("2");
  }
}
