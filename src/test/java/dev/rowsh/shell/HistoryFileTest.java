package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.shell.replay.Passwords;
import dev.rowsh.verbs.Verbs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryFileTest {
  @TempDir Path folder;

  @Test
  void readsAndWritesTheDocumentedFormat() throws IOException {
    String text = "csv('C:\\\\\\\\new.csv')\\n  .limit(1)\n= \"é\"\n";
    List<String> entries = List.of("csv('C:\\\\new.csv')\n  .limit(1)", "= \"é\"");
    HistoryFile file = new HistoryFile(folder.resolve("new"));
    for (String entry : entries) {
      file.append(entry);
    }
    assertThat(Files.readString(file.path())).isEqualTo(text);
    assertThat(file.open()).isEqualTo(entries);
  }

  @Test
  void keepsOnlyTheNewestEntries() throws IOException {
    HistoryFile file = new HistoryFile(folder);
    Files.writeString(file.path(), "oldest\n" + "newer\n".repeat(HistoryFile.MOST_ENTRIES));
    assertThat(file.open()).hasSize(HistoryFile.MOST_ENTRIES).doesNotContain("oldest");
    assertThat(Files.readString(file.path())).doesNotContain("oldest");
  }

  @Test
  void textInAVariableReachesTheFileOnlyWhenItsUseIsKnown() throws IOException {
    Passwords passwords = new Passwords(Verbs.api(), new PasswordMask());
    History history = new History(passwords, note -> {});
    history.keepIn(folder);
    List.of("const key = 'hunter2'", "const path = 'a.xlsx'", "key").forEach(history::add);
    assertThat(Files.readAllLines(folder.resolve("history"))).containsExactly("key");

    String use = "excel(path, {password: key})";
    passwords.learn(use, path -> "hunter2");
    history.add(use);
    assertThat(Files.readAllLines(folder.resolve("history")))
        .containsExactly("key", "const key = secret('DB_PASSWORD')", "const path = 'a.xlsx'", use);
  }

  @Test
  void aFolderThatCannotBeWrittenCostsOnlyTheHistory() throws IOException {
    List<String> notes = new ArrayList<>();
    History history = new History(new Passwords(Verbs.api(), new PasswordMask()), notes::add);
    history.keepIn(Files.createFile(folder.resolve("a file")));
    history.add("1 + 1");
    assertThat(history.entries()).containsExactly("1 + 1");
    assertThat(notes).singleElement().asString().contains("ROWSH_HOME");
  }
}
