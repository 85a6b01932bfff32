package dev.rowsh.expr.functions;

import static dev.rowsh.expr.functions.Builtin.Accepts.DATE;
import static dev.rowsh.expr.functions.Builtin.Accepts.DATE_PART;
import static dev.rowsh.expr.functions.Builtin.Accepts.INTEGER;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.expr.eval.Clock;
import dev.rowsh.expr.eval.Constant;
import dev.rowsh.expr.eval.Converted;
import dev.rowsh.expr.eval.Failure;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.eval.Operation;
import dev.rowsh.message.Plural;
import java.util.List;
import java.util.Objects;

/** The functions of dates. */
final class DateFunctions {
  private static final String LEAP_DAY = "(DT_DBDATE)\"2024-02-29\"";

  private DateFunctions() {}

  static List<Builtin> all() {
    return List.of(
        Builtin.named(
                "DATEADD",
                "Adds a number of units, which may be negative. A day that the month lacks becomes its last.")
            .takes("part", DATE_PART)
            .takes("count", INTEGER)
            .takes("date", DATE)
            .example("DATEADD(\"year\", 1, " + LEAP_DAY + ")", "2025-02-28 00:00:00")
            .example("DATEADD(\"mi\", -90, " + LEAP_DAY + ")", "2024-02-28 22:30:00")
            .returns(
                "DT_DBTIMESTAMP: whole milliseconds, and UTC if the date has an offset",
                DateFunctions::add),
        Builtin.named(
                "DATEDIFF",
                "Counts the starts of a unit from one date to another, so 31 December to 1 January is a year.")
            .takes("part", DATE_PART)
            .takes("from", DATE)
            .takes("to", DATE)
            .example("DATEDIFF(\"day\", (DT_DBDATE)\"2024-01-01\", " + LEAP_DAY + ")", "59")
            .example("DATEDIFF(\"month\", (DT_DBDATE)\"2024-03-01\", " + LEAP_DAY + ")", "-1")
            .returns("DT_I4", DateFunctions::difference),
        Builtin.named(
                "DATEPART",
                "Gives one part of a date. Sunday is weekday 1 and starts the week; week 1 holds 1 January.")
            .takes("part", DATE_PART)
            .takes("date", DATE)
            .example("DATEPART(\"weekday\", " + LEAP_DAY + ")", "5")
            .example("DATEPART(\"wk\", " + LEAP_DAY + ")", "9")
            .returns("DT_I4", arguments -> extract(part(arguments), arguments.get(1))),
        shorthand(DatePart.DAY, "Gives the day of the month.", "29"),
        Builtin.named(
                "GETDATE",
                "Gives the date and time in the machine's zone, read as each batch of rows is computed.")
            .example("YEAR(GETDATE()) > 2000", "true")
            .returns("DT_DBTIMESTAMP", arguments -> new Clock(true)),
        Builtin.named("GETUTCDATE", "Gives the date and time in UTC.")
            .example("ABS(DATEDIFF(\"hour\", GETUTCDATE(), GETDATE())) <= 14", "true")
            .returns("DT_DBTIMESTAMP", arguments -> new Clock(false)),
        shorthand(DatePart.MONTH, "Gives the month, from 1 to 12.", "2"),
        shorthand(DatePart.YEAR, "Gives the year.", "2024"));
  }

  private static Builtin shorthand(DatePart part, String summary, String ofLeapDay) {
    return Builtin.named(part.name(), summary)
        .takes("date", DATE)
        .example(part.name() + "(" + LEAP_DAY + ")", ofLeapDay)
        .returns("DT_I4", (arguments, locale) -> extract(part, arguments.get(0)));
  }

  private static Node extract(DatePart part, Node date) {
    return Operation.of(
        DataType.I4, List.of(dated(date)), row -> row.setInteger(part.of(row.ticks(0))));
  }

  private static Node add(List<Node> arguments) {
    DatePart part = part(arguments);
    return Operation.of(
        DataType.DBTIMESTAMP,
        List.of(arguments.get(1), dated(arguments.get(2))),
        row -> {
          long sum = part.add(row.ticks(1), row.count(0));
          if (sum >= 0) {
            row.setInteger(sum - sum % Ticks.PER_MILLISECOND);
          } else {
            String added = Plural.count(row.count(0), part.names().get(0));
            row.fail(
                Failure.FUNCTION_OVERFLOW,
                1,
                row.text(1) + " plus " + added + " is outside the years 1 to 9999",
                null);
          }
        });
  }

  private static Node difference(List<Node> arguments) {
    DatePart part = part(arguments);
    return Operation.of(
        DataType.I4,
        List.of(dated(arguments.get(1)), dated(arguments.get(2))),
        row -> {
          long count = part.between(row.ticks(0), row.ticks(1));
          if (count == (int) count) {
            row.setInteger(count);
          } else {
            String found = Plural.count(count, part.names().get(0));
            row.fail(
                Failure.FUNCTION_OVERFLOW,
                0,
                "DATEDIFF of " + found + " overflows DT_I4",
                "count a larger unit");
          }
        });
  }

  private static DatePart part(List<Node> arguments) {
    return Objects.requireNonNull(
        DatePart.find(String.valueOf(Constant.valueOf(arguments.get(0)))));
  }

  /** A time of day takes today's date, as it does in a cast. */
  private static Node dated(Node moment) {
    return moment.type().family() == TypeKind.Family.TIME
        ? Converted.implied(moment, DataType.temporal(TypeKind.DBTIMESTAMP2, Dates.MAX_SCALE))
        : moment;
  }
}
