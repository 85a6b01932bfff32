package dev.rowsh.files.grid;

import dev.rowsh.files.HeaderOption;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the header among a table's first rows. The first rule that has an answer decides. */
final class HeaderRules {
  /** How far below the header another may start, after a preamble as wide as the table. */
  private static final int LONGEST_PREAMBLE = 10;

  /**
   * @param row the header's index among the top rows, or -1 if the table starts with data
   * @param question what the user must settle before the table is read
   * @param rival the number of a lower row that the question also offers, or 0
   */
  record Answer(int row, @Nullable RowshException question, long rival) {
    static final Answer DATA = new Answer(-1);

    Answer(int row) {
      this(row, null, 0);
    }
  }

  private enum Verdict {
    NAMES,
    DATA,
    EITHER
  }

  private final TopRows top;
  private final String label;
  private final HeaderOption option;
  private final List<Set<String>> saved;
  private final boolean placed;

  /** The first row below any titles, which the rules confirm or overrule. */
  private final int at;

  private final TopRow row;

  /**
   * @param saved the columns that the table had when its script was saved
   */
  HeaderRules(TopRows top, Layout layout, HeaderOption option, List<Set<String>> saved) {
    this.top = top;
    this.option = option;
    this.saved = saved;
    label = layout.label();
    placed = layout instanceof Layout.Cells cells && cells.startsAtHeader();
    at = placed ? 0 : top.belowTitles();
    row = top.get(at);
  }

  /** An append needs only the names, so it does not ask about the rows next to them. */
  Answer choose(boolean appending) {
    return Stream.<Supplier<@Nullable Answer>>of(
            this::asSaved,
            this::tooManyTitles,
            this::tableAbove,
            this::titlesOrSparseHeader,
            this::firstRowOfValues,
            () -> appending ? null : severalRows(at),
            this::headerBelow)
        .map(Supplier::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(new Answer(at));
  }

  private @Nullable Answer asSaved() {
    for (Set<String> names : saved) {
      List<String> given = names.stream().filter(name -> !name.matches("F\\d+")).toList();
      if (given.isEmpty() && option.assumed() && !row.standsOut() && !row.hasPlainNames()) {
        return Answer.DATA;
      }
      // A title may mention some of the names, so the row with the most of them is the header.
      int best = -1;
      long most = given.size() / 2;
      for (int other = 0; other < top.candidates() && most < given.size(); other++) {
        long spelt = spelt(other, given);
        best = spelt > most ? other : best;
        most = Math.max(most, spelt);
      }
      if (best >= 0 && (best <= at || top.get(best).apart || verdict(at) != Verdict.DATA)) {
        return new Answer(best);
      }
    }
    return null;
  }

  private @Nullable Answer tooManyTitles() {
    GridRow names = top.pastLimit;
    if (names == null || placed) {
      return null;
    }
    String limit = "below more than " + TopRows.MOST_TITLES + " title rows, the limit";
    String skip = "{header: " + names.number() + "} to skip the rows above it";
    return ask(0, names.shown() + " may be the header, " + limit, List.of(skip, choice(0)), 0);
  }

  // What looks like titles may be a narrower table, which must not be dropped.
  private @Nullable Answer tableAbove() {
    int names = IntStream.range(0, at - 2).filter(this::startsTable).findFirst().orElse(-1);
    // A preamble has a date or a number here and there, but not row after row of them.
    if (names < 0 && IntStream.range(0, at).filter(this::holdsValues).count() < 3) {
      return null;
    }
    if (row.standsOut() || row.apart) {
      return either(Math.max(0, names), at);
    }
    return new Answer(names >= 0 || (verdict(0) == Verdict.DATA && option.assumed()) ? names : 0);
  }

  private boolean startsTable(int index) {
    TopRow names = top.get(index);
    return names.allWords
        && !top.isTitleLike(index)
        && Stream.of(top.get(index + 1), top.get(index + 2))
            .allMatch(
                next ->
                    !next.apart && next.width == names.width && (next.width > 2 || !next.allWords));
  }

  private boolean holdsValues(int index) {
    TopRow above = top.get(index);
    return !above.allWords
        && !above.isCaption()
        && (above.alike > 0 || above.cells().noneMatch(GridRow.Cell::isWord));
  }

  // A row that does not stand out may be data, below a header that leaves most names blank.
  private @Nullable Answer titlesOrSparseHeader() {
    if (at == 0 || row.standsOut() || (!row.allWords && row.series)) {
      return null;
    }
    if (option.assumed() && top.get(0).alike > 0 && !top.get(0).standsOut() && !row.allWords) {
      return top.isTitleLike(0) && top.get(0).width > 1 ? namesOrData(at) : Answer.DATA;
    }
    int sparse = IntStream.range(0, at).filter(this::isNoTitle).findFirst().orElse(-1);
    if (sparse >= 0 && !row.apart && !row.hasPlainNames() && (sparse == at - 1 || row.alike > 0)) {
      Answer stacked = severalRows(sparse);
      return stacked != null ? stacked : new Answer(sparse);
    }
    boolean plain = top.hasPlainTitles(at) || (row.hasPlainNames() && (row.apart || sparse >= 0));
    return row.alike > 0 || plain ? null : either(Math.max(0, sparse), at);
  }

  private boolean isNoTitle(int index) {
    TopRow above = top.get(index);
    return above.width > 1 ? !top.isTitleLike(index) : above.firstColumn() > row.firstColumn();
  }

  private @Nullable Answer firstRowOfValues() {
    Verdict verdict = option.assumed() ? verdict(at) : Verdict.NAMES;
    if (verdict == Verdict.DATA && at == 0) {
      return Answer.DATA;
    }
    boolean unproven = !option.names().isEmpty() && !row.standsOut() && !row.hasPlainNames();
    if (spelt(at, option.names()) > 0 || (verdict == Verdict.NAMES && !unproven)) {
      return null;
    }
    Answer stacked = verdict == Verdict.EITHER ? severalRows(at) : null;
    return stacked != null ? stacked : namesOrData(at);
  }

  private Verdict verdict(int index) {
    TopRow row = top.get(index);
    if (!row.labels.isEmpty()) {
      return row.standsOut() || row.series ? Verdict.NAMES : Verdict.EITHER;
    } else if (row.alike > 0) {
      return row.series || row.hasPeriods() || row.hasPlainNames() ? Verdict.EITHER : Verdict.DATA;
    } else if (row.periods > 0) {
      // Below a title, one year is enough to name a column.
      return row.hasPeriods() || index > 0 || row.hasPlainNames() ? Verdict.NAMES : Verdict.EITHER;
    } else if (row.isNumbered() || row.hasPlainNames()) {
      return Verdict.NAMES;
    } else if (row.hasUsualName()) {
      // Key West is a place if it comes again further down.
      return top.recurs(index, TopRow::holdsUsualName) ? Verdict.EITHER : Verdict.NAMES;
    } else if (row.codes > 0) {
      // SRC,DST above LHR,JFK has the shape of a record, and nothing else to go by.
      boolean onlyCodes = row.codes == row.width && !top.startsSortedColumn(index);
      return row.unlike > 0 || onlyCodes ? Verdict.EITHER : Verdict.DATA;
    }
    return row.absent > 0 || row.readsLikeRecord() || top.recurs(index, word -> true)
        ? Verdict.EITHER
        : Verdict.NAMES;
  }

  private @Nullable Answer severalRows(int header) {
    StackedHeader stack = new StackedHeader(top, header);
    boolean settled = stack.isOneRow() || (option.dataFrom() > 0 && stack.firstRowSuffices());
    return settled ? null : ask(header, stack.doubt(), stack.answers(), 0);
  }

  // Names set apart from a preamble or a first table, or right below what may be a title.
  private @Nullable Answer headerBelow() {
    for (int below = at + 1;
        !placed && below < Math.min(top.size(), at + LONGEST_PREAMBLE);
        below++) {
      TopRow other = top.get(below);
      boolean rivals =
          below == at + 1
              ? mayBeTitleOf(below)
              : row.width > 1 && other.apart && other.width >= row.width && other.standsOut();
      if (rivals && other.allWords && !other.row.texts().equals(row.row.texts())) {
        return either(at, below);
      } else if (other.alike > 0
          && row.standsOut()
          && other.width > 2
          && other.width == row.width) {
        break;
      }
    }
    return null;
  }

  // Above a lone column, a title and an empty row look just like a name and a NULL.
  private boolean mayBeTitleOf(int below) {
    TopRow next = top.get(below);
    if (row.width > 1) {
      return top.isProse(at) && !top.isProse(below);
    }
    return top.isOneColumn()
        && row.isPhrase()
        && (next.apart
            ? next.alike == 0 && (!row.hasUsualName() || next.hasUsualName())
            : top.namesOnlyValues(below));
  }

  /** How many of these names a row spells, whatever their case and punctuation. */
  private long spelt(int index, Collection<String> names) {
    Set<String> texts =
        top.get(index).row.texts().stream().map(HeaderRules::letters).collect(Collectors.toSet());
    return names.stream().map(HeaderRules::letters).filter(texts::contains).count();
  }

  private static String letters(String name) {
    String letters = name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    return letters.isEmpty() ? name : letters;
  }

  private Answer namesOrData(int index) {
    TopRow doubted = top.get(index);
    boolean data = verdict(index) == Verdict.DATA;
    List<String> answers = new ArrayList<>(List.of(choice(index) + " if it holds the names"));
    answers.add(data ? 0 : 1, dataFrom(index) + " if it is data");
    if (index + 1 < top.size()
        && doubted.row.fields() > 0
        && doubted.row.fields() < top.get(index + 1).row.cells().size()) {
      answers.add(0, dataFrom(index + 1) + " if it describes the file");
    }
    if (index > 0) {
      // One word on a full line may be a record, or a header, whose other cells are blank.
      int upper = doubted.apart ? 0 : index - 1;
      TopRow above = top.get(upper);
      boolean sparse =
          !doubted.apart && !above.isPhrase() && above.row.fields() == doubted.row.fields();
      if (sparse && data) {
        answers.add(0, dataFrom(upper) + " if row " + above.row.number() + " is data too");
      }
      boolean named = sparse && (above.hasUsualName() || (data && upper > 0));
      answers.add(
          named ? 0 : answers.size(),
          choice(upper) + " to take the names from " + above.row.shown());
    }
    return ask(index, doubted.row.shown() + " may be the header or data", answers, 0);
  }

  private String dataFrom(int index) {
    return "{header: false"
        + (index == 0 ? "" : ", dataFrom: " + top.get(index).row.number())
        + "}";
  }

  private Answer either(int upper, int lower) {
    GridRow above = top.get(upper).row;
    String skip = choice(lower) + " to skip the rows above that one";
    GridRow below = top.get(lower).row;
    List<String> answers = new ArrayList<>(List.of(choice(upper)));
    answers.add(top.get(upper).width < top.get(lower).width && above.fields() != 1 ? 0 : 1, skip);
    if (above.fields() == 1 && below.fields() > 1) {
      answers.add(
          "if the file has one column, a delimiter that it lacks, such as {delimiter: '\\t'}");
    }
    return ask(
        upper,
        "the header may be " + above.shown() + " or " + below.shown(),
        answers,
        below.number());
  }

  /** A question, with its likeliest answer first. */
  private Answer ask(int index, String doubt, List<String> answers, long rival) {
    int last = answers.size() - 1;
    String fix =
        "pass " + String.join(", ", answers.subList(0, last)) + ", or " + answers.get(last);
    return new Answer(index, new RowshException(label + ": " + doubt, fix), rival);
  }

  private String choice(int index) {
    return "{header: " + top.get(index).row.number() + "}";
  }
}
