package dev.rowsh;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.rowsh.cli.Main;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("cli"),
          List.of("shell", "dtsx"),
          List.of("js"),
          List.of("excel", "text", "json", "parquet", "database"),
          List.of("files"),
          List.of("flow"),
          List.of("store"),
          List.of("expr"),
          List.of("data"));
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(
              location ->
                  !location.contains("/bench/")
                      && !location.matches(Pattern.compile(".*Test(\\$.*)?\\.class")))
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void importsRunOneWay() {
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      for (String name : LAYERS.get(layer)) {
        String[] barred =
            LAYERS.subList(0, layer + 1).stream()
                .flatMap(List::stream)
                .filter(other -> !other.equals(name))
                .map(other -> "dev.rowsh." + other + "..")
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAPackage("dev.rowsh." + name + "..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(barred)
            .check(CLASSES);
      }
    }
  }

  @Test
  void onlyTheJsPackageUsesGraalVm() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.rowsh.js..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.graalvm..")
        .check(CLASSES);
  }
}
