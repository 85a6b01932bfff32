package dev.rowsh.cli;

import dev.rowsh.data.Names;
import dev.rowsh.shell.Setup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/**
 * The command line, parsed and checked.
 *
 * @param subject the command's script, code, package or file; empty for the plain shell
 */
record Arguments(
    Command command,
    String subject,
    Map<String, String> settings,
    boolean dryRun,
    Format format,
    List<String> classpath,
    @Nullable String output,
    boolean debug) {

  /**
   * What to do, and the options that go with it besides {@code --classpath} and {@code --debug}.
   */
  enum Command {
    SHELL("--set", "--dry-run"),
    RUN("--set", "--dry-run"),
    EVALUATE("-e", "--set", "--dry-run", "--format"),
    IMPORT("--output"),
    LIST_PARAMETERS,
    HELP,
    VERSION;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> options;

    Command(String... options) {
      this.options = List.of(options);
    }
  }

  static final String USAGE =
      """
      rowsh gets messy spreadsheets and text files into a database.

      Usage:
        rowsh [FILE]                        the shell; FILE is opened as `data`
        rowsh run SCRIPT.js                 replay a script; add --help to list its parameters
        rowsh -e CODE                       print the value of some code
        rowsh import PACKAGE.dtsx [-o FILE] write an SSIS package as a script

      Options:
        --set NAME=VALUE         override a parameter
        --dry-run                check loads and list commands; change nothing
        --format table|csv|json  how -e prints; csv and json print every row
        --classpath JARS         add drivers and libraries
        --debug                  show Java stack traces
        --help, --version

      Exit status: 0 done, 1 the script or a load failed, 2 wrong call, 130 interrupted.
      ROWSH_OPTS holds JVM options. ROWSH_HOME names the folder for history.
      """;

  static Arguments parse(String... words) {
    ParseResult parsed;
    try {
      parsed = parser().parseArgs(words);
    } catch (CommandLine.ParameterException e) {
      throw new WrongCall(
          Objects.requireNonNullElse(e.getMessage(), "cannot read the arguments"),
          "see rowsh --help");
    }
    List<String> positional = List.of(parsed.matchedPositionalValue(0, new String[0]));
    String first = positional.isEmpty() ? "" : positional.get(0);
    Command command =
        parsed.hasMatchedOption("-e")
            ? Command.EVALUATE
            : first.equals("run")
                ? Command.RUN
                : first.equals("import") ? Command.IMPORT : Command.SHELL;
    if (parsed.hasMatchedOption("--help")) {
      command =
          command == Command.RUN && positional.size() > 1 ? Command.LIST_PARAMETERS : Command.HELP;
    } else if (parsed.hasMatchedOption("--version")) {
      command = Command.VERSION;
    } else {
      check(command, positional, parsed);
    }
    return new Arguments(
        command,
        parsed.matchedOptionValue(
            "-e", positional.isEmpty() ? "" : positional.get(positional.size() - 1)),
        settings(parsed.matchedOptionValue("--set", new String[0])),
        parsed.hasMatchedOption("--dry-run"),
        format(parsed.matchedOptionValue("--format", "table")),
        List.of(parsed.matchedOptionValue("--classpath", new String[0])),
        parsed.matchedOptionValue("--output", null),
        parsed.hasMatchedOption("--debug"));
  }

  // Built without annotations, whose reflection would slow every start.
  private static CommandLine parser() {
    CommandSpec spec = CommandSpec.create();
    spec.addOption(OptionSpec.builder("-e").paramLabel("CODE").type(String.class).build());
    spec.addOption(
        OptionSpec.builder("--set").paramLabel("NAME=VALUE").type(String[].class).build());
    spec.addOption(OptionSpec.builder("--format").paramLabel("FORMAT").type(String.class).build());
    spec.addOption(
        OptionSpec.builder("--classpath").paramLabel("JARS").type(String[].class).build());
    spec.addOption(
        OptionSpec.builder("-o", "--output").paramLabel("FILE").type(String.class).build());
    spec.addOption(OptionSpec.builder("--dry-run").build());
    spec.addOption(OptionSpec.builder("--debug").build());
    spec.addOption(OptionSpec.builder("-h", "--help").build());
    spec.addOption(OptionSpec.builder("--version").build());
    spec.addPositional(PositionalParamSpec.builder().type(String[].class).build());
    spec.parser().expandAtFiles(false).posixClusteredShortOptionsAllowed(false).trimQuotes(false);
    return new CommandLine(spec);
  }

  private static void check(Command command, List<String> positional, ParseResult parsed) {
    int most = command == Command.EVALUATE ? 0 : command == Command.SHELL ? 1 : 2;
    if (positional.size() > most) {
      throw new WrongCall(
          "unexpected argument " + Names.quote(positional.get(most)), "see rowsh --help");
    }
    if (most == 2 && positional.size() < 2) {
      throw new WrongCall("rowsh " + positional.get(0) + " needs a file", "see rowsh --help");
    }
    for (OptionSpec option : parsed.matchedOptions()) {
      String name = option.longestName();
      if (!command.options.contains(name)
          && !name.equals("--classpath")
          && !name.equals("--debug")) {
        throw new WrongCall(name + " does not go with this command", "see rowsh --help");
      }
    }
  }

  private static Map<String, String> settings(String[] pairs) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String pair : pairs) {
      int equals = pair.indexOf('=');
      if (equals < 1) {
        throw new WrongCall("--set needs NAME=VALUE", null);
      }
      settings.put(pair.substring(0, equals), pair.substring(equals + 1));
    }
    return settings;
  }

  private static Format format(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "table" -> Format.TABLE;
      case "csv" -> Format.CSV;
      case "json" -> Format.JSON;
      default ->
          throw new WrongCall(
              "there is no format " + Names.quote(name), "choose table, csv or json");
    };
  }

  Setup setup(Surroundings surroundings) {
    return new Setup(surroundings.directory(), surroundings.environment(), settings, dryRun, debug);
  }

  /** Fails if {@code --set} names anything but these parameters. */
  void requireDeclared(Set<String> names) {
    for (String name : settings.keySet()) {
      if (!names.contains(name)) {
        throw new WrongCall(
            "--set: the script has no parameter " + Names.quote(name), Names.suggest(name, names));
      }
    }
  }
}
