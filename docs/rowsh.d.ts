// The scripting API of rowsh, for editors. TypeDeclarationsTest generates it from the verbs' declarations.
// To use it, start a script with: /// <reference path="rowsh.d.ts" />

type Row = Record<string, any>
/** A string is an SSIS expression; a function is JavaScript. */
type Rule = string | Expression | ((row: Row, index: number) => unknown)
/** A name, a regular expression that matches names, `except(...)`, or a list of these. */
type Columns = string | RegExp | Except | (string | RegExp | Except)[]
type Type = string | {type: string, as?: string, format?: string | string[], locale?: string, round?: boolean, widen?: boolean}
type Types = 'text' | Record<string, Type | Type[]> | Record<string, Type>[]

interface Except {}
interface Expression {}
interface Transform extends Steps {}

/** An exact decimal, on which arithmetic operators throw. */
interface Decimal {
  plus(other: Exact): Decimal
  minus(other: Exact): Decimal
  times(other: Exact): Decimal
  dividedBy(other: Exact, places: number): Decimal
  round(places?: number): Decimal
  negated(): Decimal
  abs(): Decimal
  compare(other: Exact): number
  equals(other: Exact): boolean
  toFixed(places?: number): string
  toNumber(): number
}
type Exact = Decimal | number | bigint | string

/** `vars.Name` is `@[User::Name]` in expressions. */
declare const vars: Record<string, any>
/** Whether the script runs with `--dry-run`. */
declare const dryRun: boolean
declare const scriptFolder: string
declare const Java: {type(className: string): any}
/** Runs another script in this one's scope. */
declare function load(path: string): any

/** Makes a flow of JavaScript objects. It reads them at once. */
declare function rows(objects: any, options?: {
  /** Types for some columns, in place of the ones that their values suggest. */
  types?: Types
  /** The step's label in errors. */
  name?: string
  /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
  onError?: 'redirect' | 'fail' | 'ignore'
  /** The same for a value that is too long; ignoring keeps the shortened value. */
  onTruncation?: 'redirect' | 'fail' | 'ignore'
}): Flow
/** Starts a reusable chain of steps, which `pipe` applies to a flow. */
declare function transform(): Transform
/** Declares a parameter that `--set` can override, and returns its value. Expressions see it as `@[$Package::Name]`. */
declare function param(name: string, fallback?: any, options?: {
  /** With 'project', expressions see it as `@[$Project::Name]`. */
  scope?: 'package' | 'project'
}): any
/** Declares a parameter that `--set` can override, and returns its value. Expressions see it as `@[$Package::Name]`. */
declare function param(name: string, options?: {
  /** With 'project', expressions see it as `@[$Project::Name]`. */
  scope?: 'package' | 'project'
}): any
/** Reads a password from the environment, or else asks for it without echo. */
declare function secret(name: string): string
/** Tags a template as an SSIS expression: backslashes stay as typed, and each `${value}` is bound as a value. */
declare function ssis(template: any, ...values: (any)[]): Expression
/** Makes an exact decimal, with `plus`, `minus`, `times`, `dividedBy(x, places)`, `round(places)`, `compare`, `equals` and `toNumber`. */
declare function decimal(value: any): Decimal
/** Writes values on standard output, and a flow as a preview. `console.log` is the same. */
declare function print(...values: (any)[]): void
/** Writes values on standard error. `console.error` and `console.warn` are the same. */
declare function note(...values: (any)[]): void
/** Lists the files of a folder in name order (Foreach File), each as `{path, name, stem}`. */
declare function files(folder: string, pattern?: string, options?: {
  /** Also looks in the folders below. */
  recurse?: boolean
}): { path: string; name: string; stem: string }[]
/** Lists the files of a folder in name order (Foreach File), each as `{path, name, stem}`. */
declare function files(folder: string, options?: {
  /** Also looks in the folders below. */
  recurse?: boolean
}): { path: string; name: string; stem: string }[]
/** Copies a file. */
declare function copyFile(from: string, to: string, options?: {
  /** Replaces a file that is already there. */
  overwrite?: boolean
  /** Takes `to` for the new name even if it could be a missing folder's, as `'archive'` could. */
  asFile?: boolean
}): void
/** Moves or renames a file. */
declare function moveFile(from: string, to: string, options?: {
  /** Replaces a file that is already there. */
  overwrite?: boolean
  /** Takes `to` for the new name even if it could be a missing folder's, as `'archive'` could. */
  asFile?: boolean
}): void
/** Deletes a file, if it is there. */
declare function deleteFile(path: string): void
/** Creates a folder and those above it, unless it is there. */
declare function makeFolder(path: string): void
/** Marks unfinished work. A script that holds `todo('...')` anywhere is refused before any of it runs. */
declare function todo(what: string): any
/** Calls a function once when the script ends, after any rollback: on success, failure, `exit`, Ctrl-C or SIGTERM. */
declare function onEnd(fn: (...args: any[]) => unknown): void
/** Ends the script at once. No `catch` stops it. */
declare function exit(status?: number): void
/** Throws an error unless a condition holds. `expect` checks rows. */
declare function assert(condition: any, message?: string): void
/** The date and time on the machine's wall clock, as `GETDATE()` gives it. */
declare function now(): Date
/** The whole text of a file. */
declare function readText(path: string, options?: {
  /** UTF-8 by default. */
  encoding?: string
}): string
/** Replaces or creates a UTF-8 file, all or nothing. */
declare function writeText(path: string, text: any): void
/** A file's `size` in bytes, when it was `modified`, and a function for its `sha256()`. */
declare function fileInfo(path: string): { size: number; modified: Date; sha256(): string }
/** Runs a program with no shell (Execute Process), and returns what it printed. A status other than 0 throws. */
declare function runProgram(program: string, args?: any, options?: {
  /** The most seconds that it may take; no limit by default. */
  timeout?: number
  /** Its working directory; by default rowsh's own. */
  folder?: string
}): { stdout: string; stderr: string }
/** Runs a program with no shell (Execute Process), and returns what it printed. A status other than 0 throws. */
declare function runProgram(program: string, options?: {
  /** The most seconds that it may take; no limit by default. */
  timeout?: number
  /** Its working directory; by default rowsh's own. */
  folder?: string
}): { stdout: string; stderr: string }
/** A sheet, range or table of a workbook, to read or to write. */
declare function excel(path: string, table?: string, options?: {
  /** Repeats a merged cell's value in every cell that it covers. */
  fillMerged?: boolean
  /** Gives each cell as the text that Excel shows. */
  displayed?: boolean
  /** Opens an encrypted workbook. */
  password?: string
  /** Stops if more rows than this have data below a range that has a last row. */
  rowsBelow?: number
  /** Any text, or 'spaces' for runs of them. By default a comma, semicolon, tab or bar, found from the content. */
  delimiter?: string
  /** The quote character, or false if there is none. */
  quote?: any
  /** The character that takes the next one as text, usually a backslash; 'quotes' for a backslash before quotes, backslashes and delimiters only; or false if there is none. */
  escape?: any
  /** With 'null', the last fields that a line lacks are NULL. By default its row fails. */
  shortLines?: 'fail' | 'null'
  /** A name such as 'windows-1252', or a code page. UTF-8 by default. */
  encoding?: any
  /** By default it is found. true, false for columns F1, F2..., its row number as Excel counts, or a list of rows to join, such as [5, 6]. */
  header?: any
  /** The first row of data as Excel counts, below units or remarks. */
  dataFrom?: number
  /** For reading: names the columns by position, whatever the header says. A list, or {name: type}. */
  columns?: any
  /** `{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step. */
  perColumn?: any
  /** How many rows to leave out at the end, not counting empty ones. One that looks like the data above it is an error. 0 reads footnotes as data. */
  skipFooter?: number
  /** Lets skipFooter leave out rows that look like data. */
  forceFooter?: boolean
  /** By default a total or subtotal that adds up is skipped. 'skip' also skips one that does not; 'keep' reads them all as data. */
  totals?: 'skip' | 'keep'
  /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
  types?: Types
  /** The texts that mean NULL; none by default. */
  nulls?: string | string[]
  /** Lets the files of a glob, or the sheets of a pattern, have different columns. */
  union?: boolean
  /** Adds a column of this name, which holds each row's file name. */
  fileColumn?: string
  /** The step's label in errors. */
  name?: string
  /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
  onError?: 'redirect' | 'fail' | 'ignore'
  /** The same for a value that is too long; ignoring keeps the shortened value. */
  onTruncation?: 'redirect' | 'fail' | 'ignore'
  /** How numbers and dates are spelt in text, such as 'de-DE'. */
  locale?: string
  /** Adds a column of this name, which holds each row's sheet name. */
  sheetColumn?: string
  /** Adds a column of this name, which holds each row's number in its sheet, or its line in text. */
  rowColumn?: string
  /** For writing: Excel's number formats by column, as in {Share: '0.0%'}. */
  formats?: Record<string, string>
  /** For writing: makes the rows an Excel table, with filters. */
  table?: boolean
  /** For writing: makes an Excel table with a totals row that adds up these columns. */
  sum?: Columns
}): Flow
/** A sheet, range or table of a workbook, to read or to write. */
declare function excel(path: string, options?: {
  /** Repeats a merged cell's value in every cell that it covers. */
  fillMerged?: boolean
  /** Gives each cell as the text that Excel shows. */
  displayed?: boolean
  /** Opens an encrypted workbook. */
  password?: string
  /** Stops if more rows than this have data below a range that has a last row. */
  rowsBelow?: number
  /** Any text, or 'spaces' for runs of them. By default a comma, semicolon, tab or bar, found from the content. */
  delimiter?: string
  /** The quote character, or false if there is none. */
  quote?: any
  /** The character that takes the next one as text, usually a backslash; 'quotes' for a backslash before quotes, backslashes and delimiters only; or false if there is none. */
  escape?: any
  /** With 'null', the last fields that a line lacks are NULL. By default its row fails. */
  shortLines?: 'fail' | 'null'
  /** A name such as 'windows-1252', or a code page. UTF-8 by default. */
  encoding?: any
  /** By default it is found. true, false for columns F1, F2..., its row number as Excel counts, or a list of rows to join, such as [5, 6]. */
  header?: any
  /** The first row of data as Excel counts, below units or remarks. */
  dataFrom?: number
  /** For reading: names the columns by position, whatever the header says. A list, or {name: type}. */
  columns?: any
  /** `{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step. */
  perColumn?: any
  /** How many rows to leave out at the end, not counting empty ones. One that looks like the data above it is an error. 0 reads footnotes as data. */
  skipFooter?: number
  /** Lets skipFooter leave out rows that look like data. */
  forceFooter?: boolean
  /** By default a total or subtotal that adds up is skipped. 'skip' also skips one that does not; 'keep' reads them all as data. */
  totals?: 'skip' | 'keep'
  /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
  types?: Types
  /** The texts that mean NULL; none by default. */
  nulls?: string | string[]
  /** Lets the files of a glob, or the sheets of a pattern, have different columns. */
  union?: boolean
  /** Adds a column of this name, which holds each row's file name. */
  fileColumn?: string
  /** The step's label in errors. */
  name?: string
  /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
  onError?: 'redirect' | 'fail' | 'ignore'
  /** The same for a value that is too long; ignoring keeps the shortened value. */
  onTruncation?: 'redirect' | 'fail' | 'ignore'
  /** How numbers and dates are spelt in text, such as 'de-DE'. */
  locale?: string
  /** Adds a column of this name, which holds each row's sheet name. */
  sheetColumn?: string
  /** Adds a column of this name, which holds each row's number in its sheet, or its line in text. */
  rowColumn?: string
  /** For writing: Excel's number formats by column, as in {Share: '0.0%'}. */
  formats?: Record<string, string>
  /** For writing: makes the rows an Excel table, with filters. */
  table?: boolean
  /** For writing: makes an Excel table with a totals row that adds up these columns. */
  sum?: Columns
}): Flow
/** A delimited or fixed-width text file, to read or to write. */
declare function csv(path: string, options?: {
  /** Any text, or 'spaces' for runs of them. By default a comma, semicolon, tab or bar, found from the content. */
  delimiter?: string
  /** The quote character, or false if there is none. */
  quote?: any
  /** The character that takes the next one as text, usually a backslash; 'quotes' for a backslash before quotes, backslashes and delimiters only; or false if there is none. */
  escape?: any
  /** Skips the lines that start with this text, such as '#'. */
  comment?: string
  /** What ends a row: 'lf', 'crlf', 'cr' or any text. By default any line break is read, and 'lf' is written. */
  lineEnd?: string
  /** With 'null', the last fields that a line lacks are NULL. By default its row fails. */
  shortLines?: 'fail' | 'null'
  /** Whether a quoted field that holds ="0012" is read as 0012. */
  unwrapFormulas?: boolean
  /** A name such as 'windows-1252', or a code page. UTF-8 by default. */
  encoding?: any
  /** For fixed-width text, each field's width: a list, or {name: width} if there is no header. */
  widths?: any
  /** Reads the given columns as a Flat File Source does: values convert as in a cast, missing fields are empty, and the last column takes the rest of its line. Writes every field in quotes or, with quote false, as it is. */
  likeSsis?: boolean
  /** With likeSsis: an empty field is NULL, and not '', 0, false or the type's first date. */
  retainNulls?: boolean
  /** With likeSsis: adds a column of this name, which holds each row's whole line. */
  lineColumn?: string
  /** Writes a byte order mark, by which Excel recognises UTF-8. */
  bom?: boolean
  /** By default it is found. true, false for columns F1, F2..., its row number as Excel counts, or a list of rows to join, such as [5, 6]. */
  header?: any
  /** The first row of data as Excel counts, below units or remarks. */
  dataFrom?: number
  /** For reading: names the columns by position, whatever the header says. A list, or {name: type}. */
  columns?: any
  /** `{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step. */
  perColumn?: any
  /** How many rows to leave out at the end, not counting empty ones. One that looks like the data above it is an error. 0 reads footnotes as data. */
  skipFooter?: number
  /** Lets skipFooter leave out rows that look like data. */
  forceFooter?: boolean
  /** By default a total or subtotal that adds up is skipped. 'skip' also skips one that does not; 'keep' reads them all as data. */
  totals?: 'skip' | 'keep'
  /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
  types?: Types
  /** The texts that mean NULL; none by default. */
  nulls?: string | string[]
  /** Lets the files of a glob, or the sheets of a pattern, have different columns. */
  union?: boolean
  /** Adds a column of this name, which holds each row's file name. */
  fileColumn?: string
  /** The step's label in errors. */
  name?: string
  /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
  onError?: 'redirect' | 'fail' | 'ignore'
  /** The same for a value that is too long; ignoring keeps the shortened value. */
  onTruncation?: 'redirect' | 'fail' | 'ignore'
  /** How numbers and dates are spelt in text, such as 'de-DE'. */
  locale?: string
  /** Adds a column of this name, which holds each row's number in its sheet, or its line in text. */
  rowColumn?: string
}): Flow
/** A workbook as a database. Its options hold for all of its tables. */
declare function workbook(path: string, options?: {
  /** Repeats a merged cell's value in every cell that it covers. */
  fillMerged?: boolean
  /** Gives each cell as the text that Excel shows. */
  displayed?: boolean
  /** Opens an encrypted workbook. */
  password?: string
  /** Stops if more rows than this have data below a range that has a last row. */
  rowsBelow?: number
  /** Any text, or 'spaces' for runs of them. By default a comma, semicolon, tab or bar, found from the content. */
  delimiter?: string
  /** The quote character, or false if there is none. */
  quote?: any
  /** The character that takes the next one as text, usually a backslash; 'quotes' for a backslash before quotes, backslashes and delimiters only; or false if there is none. */
  escape?: any
  /** With 'null', the last fields that a line lacks are NULL. By default its row fails. */
  shortLines?: 'fail' | 'null'
  /** A name such as 'windows-1252', or a code page. UTF-8 by default. */
  encoding?: any
  /** By default it is found. true, false for columns F1, F2..., its row number as Excel counts, or a list of rows to join, such as [5, 6]. */
  header?: any
  /** The first row of data as Excel counts, below units or remarks. */
  dataFrom?: number
  /** For reading: names the columns by position, whatever the header says. A list, or {name: type}. */
  columns?: any
  /** `{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step. */
  perColumn?: any
  /** How many rows to leave out at the end, not counting empty ones. One that looks like the data above it is an error. 0 reads footnotes as data. */
  skipFooter?: number
  /** Lets skipFooter leave out rows that look like data. */
  forceFooter?: boolean
  /** By default a total or subtotal that adds up is skipped. 'skip' also skips one that does not; 'keep' reads them all as data. */
  totals?: 'skip' | 'keep'
  /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
  types?: Types
  /** The texts that mean NULL; none by default. */
  nulls?: string | string[]
  /** Lets the files of a glob, or the sheets of a pattern, have different columns. */
  union?: boolean
  /** Adds a column of this name, which holds each row's file name. */
  fileColumn?: string
  /** The step's label in errors. */
  name?: string
  /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
  onError?: 'redirect' | 'fail' | 'ignore'
  /** The same for a value that is too long; ignoring keeps the shortened value. */
  onTruncation?: 'redirect' | 'fail' | 'ignore'
  /** How numbers and dates are spelt in text, such as 'de-DE'. */
  locale?: string
  /** Adds a column of this name, which holds each row's sheet name. */
  sheetColumn?: string
  /** Adds a column of this name, which holds each row's number in its sheet, or its line in text. */
  rowColumn?: string
}): Workbook
/** An array of objects or a JSON Lines file, to read or to write. */
declare function json(path: string, options?: {
  /** Where the rows are in a larger document, such as '/data/items'. */
  at?: string
  /** Writes JSON Lines; by default only if the name ends in .jsonl or .ndjson. */
  lines?: boolean
  /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
  types?: Types
  /** The texts that mean NULL; none by default. */
  nulls?: string | string[]
  /** Lets the files of a glob, or the sheets of a pattern, have different columns. */
  union?: boolean
  /** Adds a column of this name, which holds each row's file name. */
  fileColumn?: string
  /** The step's label in errors. */
  name?: string
  /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
  onError?: 'redirect' | 'fail' | 'ignore'
  /** The same for a value that is too long; ignoring keeps the shortened value. */
  onTruncation?: 'redirect' | 'fail' | 'ignore'
  /** How numbers and dates are spelt in text, such as 'de-DE'. */
  locale?: string
}): Flow
/** The records of an XML file, to read. */
declare function xml(path: string, options?: {
  /** The record's element, such as 'order/line'. By default the one that is repeated. */
  at?: string
  /** Columns to add or rename, each with its path from the record, such as {Order: '../@id'}. */
  columns?: Record<string, string>
  /** The columns that hold JSON arrays. By default those of repeated children. */
  lists?: string | string[]
  /** A name such as 'windows-1252', or a code page. By default the one that the file declares. */
  encoding?: any
  /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
  types?: Types
  /** The texts that mean NULL; none by default. */
  nulls?: string | string[]
  /** Lets the files of a glob, or the sheets of a pattern, have different columns. */
  union?: boolean
  /** Adds a column of this name, which holds each row's file name. */
  fileColumn?: string
  /** The step's label in errors. */
  name?: string
  /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
  onError?: 'redirect' | 'fail' | 'ignore'
  /** The same for a value that is too long; ignoring keeps the shortened value. */
  onTruncation?: 'redirect' | 'fail' | 'ignore'
  /** How numbers and dates are spelt in text, such as 'de-DE'. */
  locale?: string
}): Flow
/** A Parquet file, to read or to write. */
declare function parquet(path: string, options?: {
  /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
  types?: Types
  /** The texts that mean NULL; none by default. */
  nulls?: string | string[]
  /** Lets the files of a glob, or the sheets of a pattern, have different columns. */
  union?: boolean
  /** Adds a column of this name, which holds each row's file name. */
  fileColumn?: string
  /** The step's label in errors. */
  name?: string
  /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
  onError?: 'redirect' | 'fail' | 'ignore'
  /** The same for a value that is too long; ignoring keeps the shortened value. */
  onTruncation?: 'redirect' | 'fail' | 'ignore'
  /** How numbers and dates are spelt in text, such as 'de-DE'. */
  locale?: string
}): Flow
/** Stands for all the other columns, wherever a list of columns is taken. */
declare function except(...columns: (Columns)[]): Except
/** Opens a database. */
declare function connect(target: string, options?: {
  /** The login, in place of one in the target. */
  user?: string
  /** Its password; secret('NAME') keeps it out of the script. A function is called for it only if the target is a server. */
  password?: string
  /** A Microsoft Entra ID token, for SQL Server. */
  accessToken?: string
  /** The most seconds that one command may take; no limit by default. */
  timeout?: number
  /** For SQLite: lets varchar columns take any character, not only those of code page 1252. */
  unicode?: boolean
  /** Says that the SQL and table names are SQL Server's, so that the plain forms are translated if the target is SQLite. */
  tsql?: boolean
}): Database

declare namespace ssis {
  /** Evaluates an SSIS expression that uses no column. What it throws has a `kind`: 'compile', 'runtime' or 'truncation'. */
  function eval(expression: string | Expression, options?: {
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): {type: string, value: any, text: string | null}
}

interface Steps {
  /** Stops the run at a row that has failed so far, so that a later `errors()` or `rejects` takes only later failures. */
  stopOnErrors(): this
  /** Adds or replaces columns (Derived Column). Every rule sees the row as it came in. */
  derive(rules: Record<string, Rule>, options?: {
    /** `{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step. */
    perColumn?: any
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Changes the types of columns (Data Conversion). It is exact unless told to round. */
  convert(types: Types, options?: {
    /** Converts as SSIS does, by the rules of a cast, which may round or drop digits. */
    cast?: boolean
    /** `{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step. */
    perColumn?: any
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Runs a function on each row (Script Component). Assign to change or add a column. */
  script(action: (row: Row, index: number) => unknown, options?: {
    /** Types for some columns, in place of the ones that their values suggest. */
    types?: Types
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
  }): this
  /** Makes any number of rows from each row. */
  flatMap(expand: (row: Row, index: number) => unknown, options?: {
    /** Types for some columns, in place of the ones that their values suggest. */
    types?: Types
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
  }): this
  /** Keeps the rows for which a rule is true, as SQL's WHERE does. */
  filter(rule: Rule, options?: {
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Applies a transform, or a function from flow to flow. */
  pipe(transform: any): this
  /** Keeps these columns, in this order. */
  select(...columns: (Columns)[]): this
  /** Keeps these columns, in this order. */
  select(...columns: [...(Columns)[], {
    /** The step's label in errors. */
    name?: string
  }]): this
  /** Leaves out these columns. */
  drop(...columns: (Columns)[]): this
  /** Leaves out these columns. */
  drop(...columns: [...(Columns)[], {
    /** The step's label in errors. */
    name?: string
  }]): this
  /** Renames columns. */
  rename(names: Record<string, string> | ((name: string, index: number) => string), options?: {
    /** The step's label in errors. */
    name?: string
  }): this
  /** Gives every column a unique name in snake_case. */
  cleanNames(options?: {
    /** The step's label in errors. */
    name?: string
  }): this
  /** Keeps the first rows. */
  limit(count: number, options?: {
    /** The step's label in errors. */
    name?: string
  }): this
  /** Reads the flow now and keeps its rows, so that later runs do not read its sources again. */
  cache(): this
  /** Gives the failed rows, with `ErrorStep`, `ErrorColumn`, `ErrorCode`, `ErrorValue`, `ErrorMessage` and `ErrorSource`. */
  errors(): this
  /** Leaves out the failed rows. */
  dropErrors(): this
  /** Sorts the rows; those that tie keep their order. NULL is the smallest value, and text goes by character code unless `locale` names an alphabet. */
  sort(...keys: (Columns | Record<string, string>)[]): this
  /** Sorts the rows; those that tie keep their order. NULL is the smallest value, and text goes by character code unless `locale` names an alphabet. */
  sort(...keys: [...(Columns | Record<string, string>)[], {
    /** The direction of the keys that give none. */
    descending?: boolean
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }]): this
  /** Keeps the first row for each key, or the last. */
  distinct(...columns: (Columns)[]): this
  /** Keeps the first row for each key, or the last. */
  distinct(...columns: [...(Columns)[], {
    /** Which of a key's rows to keep; the first by default. */
    keep?: 'first' | 'last'
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }]): this
  /** Gives one row of totals for each group, in the order that the groups first appear. */
  aggregate(by: Columns | Record<string, string>, totals?: Record<string, string>, options?: {
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Gives one row of totals for each group, in the order that the groups first appear. */
  aggregate(by: Columns | Record<string, string>, options?: {
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Makes a column for each value of one column, filled from another. */
  pivot(names: string, values: string, options?: {
    /** The columns that identify a row; all the others by default. */
    by?: Columns
    /** How several values for one cell are combined; without it they are an error. */
    aggregate?: 'sum' | 'count' | 'countDistinct' | 'avg' | 'min' | 'max' | 'median' | 'stdev' | 'first' | 'last'
    /** The new columns, in order. Without it the flow is read now to find them. */
    columns?: string | string[]
    /** Put the new columns in the order of their values, as `sort` would, and not as they first appear. */
    sort?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Turns columns into rows, each with the column's name and its value. */
  unpivot(columns: Columns, nameColumn?: string, valueColumn?: string, options?: {
    /** Give no row for a NULL, as SSIS and SQL do. */
    dropNulls?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Turns columns into rows, each with the column's name and its value. */
  unpivot(columns: Columns, nameColumn?: string, options?: {
    /** Give no row for a NULL, as SSIS and SQL do. */
    dropNulls?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Keeps rows picked at random, in their order; the same ones on every run. */
  sample(size: number, options?: {
    /** A whole number; another gives other rows. */
    seed?: number
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Cuts a column into text columns. A missing part is NULL, and a value with more parts than names fails its row unless `rest` is given. */
  splitColumn(column: string, by: string | RegExp, names: string | string[], options?: {
    /** With more parts than names: fail the row, or leave the `first` or `last` column uncut. */
    rest?: 'fail' | 'first' | 'last'
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
  }): this
  /** Gives a row for each item of a JSON array or, with `by`, for each trimmed part of a text. NULL or empty gives one row with NULL; a value that is no array fails its row. */
  explode(column: string, options?: {
    /** What is between the parts: text, or a regular expression. */
    by?: string | RegExp
    /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
    types?: Types
    /** The texts that mean NULL; none by default. */
    nulls?: string | string[]
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Replaces JSON objects by a column for each key, such as `home.geo.lat`, with every digit kept. A value that is no object fails its row. */
  flatten(...columns: (Columns)[]): this
  /** Replaces JSON objects by a column for each key, such as `home.geo.lat`, with every digit kept. A value that is no object fails its row. */
  flatten(...columns: [...(Columns)[], {
    /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
    types?: Types
    /** The texts that mean NULL; none by default. */
    nulls?: string | string[]
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }]): this
  /** Adds columns from the reference row that has each row's key. A miss fails the row. */
  lookup(reference: Flow, options?: {
    /** The key: a name, a list, or `{ThisColumn: 'OtherColumn'}`. */
    on?: Columns | Record<string, string>
    /** `{Column: ['From', 'To']}`: it must be at or after the reference's From, and before its To. NULL there is an open end. */
    between?: Columns | Record<string, unknown>
    /** A list, or `{Name: 'ReferenceColumn'}`, which may replace a column. By default all but the keys and the range. */
    add?: Columns | Record<string, string>
    /** Whether a miss fails its row (the default) or adds NULLs. */
    noMatch?: 'fail' | 'null'
    /** Whether a repeated reference key is an error (the default), or its first row is used. */
    duplicates?: 'fail' | 'first'
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Pairs the rows of two flows whose keys are equal. */
  join(other: Flow, key?: Columns, options?: {
    /** The key: a name, a list, or `{ThisColumn: 'OtherColumn'}`. */
    on?: Columns | Record<string, string>
    /** Which rows come out; `inner` by default. `anti` keeps the rows with no match, `semi` those with one. */
    type?: 'inner' | 'left' | 'right' | 'full' | 'anti' | 'semi'
    /** The other flow's columns to bring: a list, or `{Name: 'OtherColumn'}`. By default all; a name that is taken gets `_1`. */
    add?: Columns | Record<string, string>
    /** Let a NULL key match another, as `lookup` does. */
    matchNulls?: boolean
    /** A repeated key in the other flow is an error, as in `lookup`. */
    unique?: boolean
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Pairs the rows of two flows whose keys are equal. */
  join(other: Flow, options?: {
    /** The key: a name, a list, or `{ThisColumn: 'OtherColumn'}`. */
    on?: Columns | Record<string, string>
    /** Which rows come out; `inner` by default. `anti` keeps the rows with no match, `semi` those with one. */
    type?: 'inner' | 'left' | 'right' | 'full' | 'anti' | 'semi'
    /** The other flow's columns to bring: a list, or `{Name: 'OtherColumn'}`. By default all; a name that is taken gets `_1`. */
    add?: Columns | Record<string, string>
    /** Let a NULL key match another, as `lookup` does. */
    matchNulls?: boolean
    /** A repeated key in the other flow is an error, as in `lookup`. */
    unique?: boolean
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Adds the rows of other flows below, matching columns by name, as SQL's UNION ALL BY NAME does. */
  union(...others: (Flow)[]): this
  /** Adds the rows of other flows below, matching columns by name, as SQL's UNION ALL BY NAME does. */
  union(...others: [...(Flow)[], {
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }]): this
  /** Checks the rows. One that breaks a rule fails, with its source cell; wrong columns or a wrong count stop the run. */
  expect(checks?: any, options?: {
    /** A key that no two rows share: a column, or a list that makes one key. A list of lists gives several keys. */
    unique?: Columns | Record<string, string>
    /** The columns that must have a value. */
    notNull?: Columns
    /** `{Column: [...]}`: the values that it may have, besides NULL. */
    oneOf?: Columns | Record<string, unknown>
    /** `{name: rule}`: each must be true. A string is an SSIS expression; a function is JavaScript. */
    rules?: Record<string, Rule>
    /** Exactly these columns, in any order; otherwise the run stops. */
    columns?: Columns
    /** `{min, max}`, or the exact number of rows; otherwise the run stops. */
    rows?: any
    /** Count what fails in a note, and let every row pass. */
    warn?: boolean
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Checks the rows. One that breaks a rule fails, with its source cell; wrong columns or a wrong count stop the run. */
  expect(options?: {
    /** A key that no two rows share: a column, or a list that makes one key. A list of lists gives several keys. */
    unique?: Columns | Record<string, string>
    /** The columns that must have a value. */
    notNull?: Columns
    /** `{Column: [...]}`: the values that it may have, besides NULL. */
    oneOf?: Columns | Record<string, unknown>
    /** `{name: rule}`: each must be true. A string is an SSIS expression; a function is JavaScript. */
    rules?: Record<string, Rule>
    /** Exactly these columns, in any order; otherwise the run stops. */
    columns?: Columns
    /** `{min, max}`, or the exact number of rows; otherwise the run stops. */
    rows?: any
    /** Count what fails in a note, and let every row pass. */
    warn?: boolean
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Gives every row whose key is repeated, with each key's rows together. */
  duplicates(...columns: (Columns)[]): this
  /** Gives every row whose key is repeated, with each key's rows together. */
  duplicates(...columns: [...(Columns)[], {
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }]): this
  /** Lists the rows that a newer flow adds or removes, and each cell that it changes. */
  compare(newer: Flow, key: Columns | Record<string, string>, options?: {
    /** Columns of either flow that are not compared. */
    ignore?: Columns | Record<string, string>
    /** Compare text without regard to case. */
    ignoreCase?: boolean
    /** Compare text without the spaces before and after it. */
    trim?: boolean
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): this
  /** Runs a query in which this flow is the table `input`. The dialect is DuckDB's, plus `[names]` and `TOP`. */
  sql(query: string, ...arguments: (any)[]): this
  /** Trims text, makes each run of any spaces one plain space, removes control and invisible characters, and makes blanks NULL. */
  clean(...columns: (Columns)[]): this
  /** Trims text, makes each run of any spaces one plain space, removes control and invisible characters, and makes blanks NULL. */
  clean(...columns: [...(Columns)[], {
    /** More texts that become NULL. */
    nulls?: string | string[]
    /** The step's label in errors. */
    name?: string
  }]): this
  /** Gives each NULL or blank the last value above it. */
  fillDown(...columns: (Columns)[]): this
  /** Gives each NULL or blank the last value above it. */
  fillDown(...columns: [...(Columns)[], {
    /** The step's label in errors. */
    name?: string
  }]): this
  /** Puts a value in place of each NULL. A column keeps its type, or widens to hold the value. */
  fillNull(values: Columns | Record<string, unknown>, value?: any, options?: {
    /** The step's label in errors. */
    name?: string
  }): this
  /** Puts a value in place of each NULL. A column keeps its type, or widens to hold the value. */
  fillNull(values: Columns | Record<string, unknown>, options?: {
    /** The step's label in errors. */
    name?: string
  }): this
  /** Gives text columns the types that they would have in a text file, as after an `unpivot`. It reads the flow now. */
  inferTypes(...columns: (Columns)[]): this
  /** Gives text columns the types that they would have in a text file, as after an `unpivot`. It reads the flow now. */
  inferTypes(...columns: [...(Columns)[], {
    /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
    types?: Types
    /** The texts that mean NULL; none by default. */
    nulls?: string | string[]
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }]): this
  /** Corrects spellings (Fuzzy Lookup). A value with no close match, or two, is left alone and counted. */
  standardize(column: string, values: any, options?: {
    /** The step's label in errors. */
    name?: string
  }): this
}

interface Flow extends Steps, Iterable<Row> {
  /** Calls a function for each row, as a script destination, and returns their number. It makes no call if any row has failed, or in a dry run. */
  forEach(action: (row: Row, index: number) => unknown, options?: {
    /** The step's label in errors. */
    name?: string
  }): number
  /** Sends each row to the first rule that it meets, or to `rest` (Conditional Split). A NULL condition fails the row. */
  split(rules: Record<string, Rule>, options?: {
    /** `{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step. */
    perColumn?: any
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
  }): Record<string, Flow>
  /** Gives the names of the columns, or of those that are selected. */
  columns(...columns: (Columns)[]): string[]
  /** Prints the first rows, with any failed rows below. */
  preview(count?: number): void
  /** Gives the columns, as an array that takes the verbs of a flow too. As a table or a flow it also has their SQL Server types, and why a type was inferred. */
  schema(): {name: string, type: string}[] & Flow
  /** Counts the rows. */
  count(): number
  /** Gives every row as an object. `for (const row of flow)` gives them one at a time. */
  toArray(): Row[]
  /** Describes each column and the dirt in it, with a step to paste for each finding. */
  profile(): Flow
  /** Counts the rows for each value of a column, the commonest first. */
  frequencies(column: string): Flow
  /** Groups the near spellings in a column, and proposes a value for each group. `standardize` takes the result. */
  clusters(column: string, options?: {
    /** What may differ: anything that looks like a slip (the default), or only case and spaces. */
    by?: 'spelling' | 'case'
  }): Flow
  /** Gives what the last step altered, as distinct pairs with counts; after a filter or a split, the rows that it left out. */
  changes(): Flow
  /** Loads the flow into a table or a file, all or nothing, and returns the counts. */
  into(destination: Flow, options?: {
    /** What happens to the rows already there. By default tables are appended to and files overwritten. */
    mode?: 'append' | 'replace' | 'upsert' | 'update' | 'insertMissing' | 'scd2'
    /** Whether a missing table is created. By default it is, unless its name is one slip from another table's. A missing rejects table always is. */
    create?: boolean
    /** The columns that identify a row, in the modes that match rows. A new table gets them as its primary key. */
    key?: Columns
    /** Whether a repeated key fails its row (the default), or which row with it is loaded. */
    duplicates?: 'fail' | 'first' | 'last'
    /** For scd2: the table's column for the moment at which a version starts. */
    from?: string
    /** For scd2: the column for the moment at which it ends. {ValidTo: '2099-12-31'} also gives its value while the version is open. */
    to?: any
    /** For scd2: the column that flags the current version. {Status: ['Live', 'Old']} also gives its two values. */
    current?: any
    /** For scd2: when the changes took effect, as a date or a flow column. By default now(). */
    asOf?: any
    /** For scd2: columns that change in every version, and make no new one. */
    overwrite?: Columns
    /** What happens to rows whose key the flow lacks: 'delete', {Column: value} or, for scd2, 'close'. */
    missing?: any
    /** The load fails if more rows than this are missing. */
    maxMissing?: number
    /** Columns of the table, such as an identity, that the result's flow `rows` adds to the loaded rows. */
    returning?: Columns | Record<string, string>
    /** {TargetColumn: 'FlowColumn'} for names that differ. */
    map?: Record<string, string>
    /** Flow columns that need no target, or 'ignore' for all such. */
    extra?: Columns
    /** Where failed rows go while the others load. With 'keep', however many there are, they are the flow `errors` of the result. */
    rejects?: Flow
    /** The load fails if more rows than this are rejected. */
    maxRejects?: number
    /** Lets replace, or missing, go ahead when the flow has no rows. */
    allowEmpty?: boolean
    /** Rounds numbers and times to the target's scale. */
    round?: boolean
    /** Loads the flow's values into an identity column. */
    keepIdentity?: boolean
    /** false loads a column's default in place of NULL. */
    keepNulls?: boolean
    /** Locks the whole table for the load, which can be faster. */
    tableLock?: boolean
    /** false sends batched inserts in place of bulk copy or COPY. */
    bulk?: boolean
    /** For CSV files: whether text that a spreadsheet would run fails its row, is escaped or is kept. */
    formulas?: 'fail' | 'escape' | 'keep'
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
  }): { read: number; written: number; rejected: number; created?: true; errors?: Flow; rows?: Flow; [count: string]: any }
  /** Tests every row against a destination and lists what would go wrong. It writes nothing. */
  check(destination: Flow, options?: {
    /** What happens to the rows already there. By default tables are appended to and files overwritten. */
    mode?: 'append' | 'replace' | 'upsert' | 'update' | 'insertMissing' | 'scd2'
    /** Whether a missing table is created. By default it is, unless its name is one slip from another table's. A missing rejects table always is. */
    create?: boolean
    /** The columns that identify a row, in the modes that match rows. A new table gets them as its primary key. */
    key?: Columns
    /** Whether a repeated key fails its row (the default), or which row with it is loaded. */
    duplicates?: 'fail' | 'first' | 'last'
    /** For scd2: the table's column for the moment at which a version starts. */
    from?: string
    /** For scd2: the column for the moment at which it ends. {ValidTo: '2099-12-31'} also gives its value while the version is open. */
    to?: any
    /** For scd2: the column that flags the current version. {Status: ['Live', 'Old']} also gives its two values. */
    current?: any
    /** For scd2: when the changes took effect, as a date or a flow column. By default now(). */
    asOf?: any
    /** For scd2: columns that change in every version, and make no new one. */
    overwrite?: Columns
    /** What happens to rows whose key the flow lacks: 'delete', {Column: value} or, for scd2, 'close'. */
    missing?: any
    /** The load fails if more rows than this are missing. */
    maxMissing?: number
    /** Columns of the table, such as an identity, that the result's flow `rows` adds to the loaded rows. */
    returning?: Columns | Record<string, string>
    /** {TargetColumn: 'FlowColumn'} for names that differ. */
    map?: Record<string, string>
    /** Flow columns that need no target, or 'ignore' for all such. */
    extra?: Columns
    /** Where failed rows go while the others load. With 'keep', however many there are, they are the flow `errors` of the result. */
    rejects?: Flow
    /** The load fails if more rows than this are rejected. */
    maxRejects?: number
    /** Lets replace, or missing, go ahead when the flow has no rows. */
    allowEmpty?: boolean
    /** Rounds numbers and times to the target's scale. */
    round?: boolean
    /** Loads the flow's values into an identity column. */
    keepIdentity?: boolean
    /** false loads a column's default in place of NULL. */
    keepNulls?: boolean
    /** Locks the whole table for the load, which can be faster. */
    tableLock?: boolean
    /** false sends batched inserts in place of bulk copy or COPY. */
    bulk?: boolean
    /** For CSV files: whether text that a spreadsheet would run fails its row, is escaped or is kept. */
    formulas?: 'fail' | 'escape' | 'keep'
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
  }): Flow
  /** The CREATE TABLE statement that a load would run if the table were missing. */
  ddl(destination: Flow, options?: {
    /** What happens to the rows already there. By default tables are appended to and files overwritten. */
    mode?: 'append' | 'replace' | 'upsert' | 'update' | 'insertMissing' | 'scd2'
    /** Whether a missing table is created. By default it is, unless its name is one slip from another table's. A missing rejects table always is. */
    create?: boolean
    /** The columns that identify a row, in the modes that match rows. A new table gets them as its primary key. */
    key?: Columns
    /** Whether a repeated key fails its row (the default), or which row with it is loaded. */
    duplicates?: 'fail' | 'first' | 'last'
    /** For scd2: the table's column for the moment at which a version starts. */
    from?: string
    /** For scd2: the column for the moment at which it ends. {ValidTo: '2099-12-31'} also gives its value while the version is open. */
    to?: any
    /** For scd2: the column that flags the current version. {Status: ['Live', 'Old']} also gives its two values. */
    current?: any
    /** For scd2: when the changes took effect, as a date or a flow column. By default now(). */
    asOf?: any
    /** For scd2: columns that change in every version, and make no new one. */
    overwrite?: Columns
    /** What happens to rows whose key the flow lacks: 'delete', {Column: value} or, for scd2, 'close'. */
    missing?: any
    /** The load fails if more rows than this are missing. */
    maxMissing?: number
    /** Columns of the table, such as an identity, that the result's flow `rows` adds to the loaded rows. */
    returning?: Columns | Record<string, string>
    /** {TargetColumn: 'FlowColumn'} for names that differ. */
    map?: Record<string, string>
    /** Flow columns that need no target, or 'ignore' for all such. */
    extra?: Columns
    /** Where failed rows go while the others load. With 'keep', however many there are, they are the flow `errors` of the result. */
    rejects?: Flow
    /** The load fails if more rows than this are rejected. */
    maxRejects?: number
    /** Lets replace, or missing, go ahead when the flow has no rows. */
    allowEmpty?: boolean
    /** Rounds numbers and times to the target's scale. */
    round?: boolean
    /** Loads the flow's values into an identity column. */
    keepIdentity?: boolean
    /** false loads a column's default in place of NULL. */
    keepNulls?: boolean
    /** Locks the whole table for the load, which can be faster. */
    tableLock?: boolean
    /** false sends batched inserts in place of bulk copy or COPY. */
    bulk?: boolean
    /** For CSV files: whether text that a spreadsheet would run fails its row, is escaped or is kept. */
    formulas?: 'fail' | 'escape' | 'keep'
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
  }): string
}

interface Database {
  /** Lists the tables and views. */
  tables(): Flow
  /** A table or view, to read or to load. */
  table(name: string, options?: {
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
  }): Table
  /** The rows of a query, which runs each time its flow does. */
  query(sql: string, ...params: (any)[]): Flow
  /** Runs a statement or a script, and returns how many rows it changed. */
  exec(sql: string, ...params: (any)[]): number
  /** Runs SQL once, keeping what it changes, and returns its first row. The values are there by name and by position. */
  firstRow(sql: string, ...params: (any)[]): Record<string | number, any>
  /** Runs and commits a stored procedure of SQL Server or PostgreSQL, and gives its return code, output parameters, result sets and messages. */
  call(name: string, params?: any): {returnCode: number, out: Record<string, any>, results: Flow[], messages: string[]}
  /** A destination that runs a statement for each row loaded into it (OLE DB Command), all or nothing. */
  command(sql: string, ...columns: (Columns)[]): any
  /** Calls a function, and commits its loads and commands together or, if it throws, none of them. */
  transaction(fn: (...args: any[]) => unknown): any
  /** Closes the connection, so that a SQLite or DuckDB file can be moved or deleted. */
  close(): void
}

interface Table extends Flow {
  /** Whether the table or view is there. */
  exists(): boolean
}

interface Workbook {
  /** Lists the sheets, Excel tables and named ranges, with their sizes. */
  tables(): Flow
  /** A sheet, range or table, to read or to write. */
  table(name: string, options?: {
    /** Repeats a merged cell's value in every cell that it covers. */
    fillMerged?: boolean
    /** Gives each cell as the text that Excel shows. */
    displayed?: boolean
    /** Opens an encrypted workbook. */
    password?: string
    /** Stops if more rows than this have data below a range that has a last row. */
    rowsBelow?: number
    /** Any text, or 'spaces' for runs of them. By default a comma, semicolon, tab or bar, found from the content. */
    delimiter?: string
    /** The quote character, or false if there is none. */
    quote?: any
    /** The character that takes the next one as text, usually a backslash; 'quotes' for a backslash before quotes, backslashes and delimiters only; or false if there is none. */
    escape?: any
    /** With 'null', the last fields that a line lacks are NULL. By default its row fails. */
    shortLines?: 'fail' | 'null'
    /** A name such as 'windows-1252', or a code page. UTF-8 by default. */
    encoding?: any
    /** By default it is found. true, false for columns F1, F2..., its row number as Excel counts, or a list of rows to join, such as [5, 6]. */
    header?: any
    /** The first row of data as Excel counts, below units or remarks. */
    dataFrom?: number
    /** For reading: names the columns by position, whatever the header says. A list, or {name: type}. */
    columns?: any
    /** `{Name: {onError, onTruncation}}` for the columns, or the rules of a split, that differ from the step. */
    perColumn?: any
    /** How many rows to leave out at the end, not counting empty ones. One that looks like the data above it is an error. 0 reads footnotes as data. */
    skipFooter?: number
    /** Lets skipFooter leave out rows that look like data. */
    forceFooter?: boolean
    /** By default a total or subtotal that adds up is skipped. 'skip' also skips one that does not; 'keep' reads them all as data. */
    totals?: 'skip' | 'keep'
    /** Types for some columns, or 'text' for all. A value that does not fit fails its row. The entry `'*': 'unexpected'` says that these are all the columns: any other is named in a note. `'unexpected text'` also reads that column as text. */
    types?: Types
    /** The texts that mean NULL; none by default. */
    nulls?: string | string[]
    /** Lets the files of a glob, or the sheets of a pattern, have different columns. */
    union?: boolean
    /** Adds a column of this name, which holds each row's file name. */
    fileColumn?: string
    /** The step's label in errors. */
    name?: string
    /** A bad value sends its row to the error output (the default), stops the run, or becomes NULL. */
    onError?: 'redirect' | 'fail' | 'ignore'
    /** The same for a value that is too long; ignoring keeps the shortened value. */
    onTruncation?: 'redirect' | 'fail' | 'ignore'
    /** How numbers and dates are spelt in text, such as 'de-DE'. */
    locale?: string
    /** Adds a column of this name, which holds each row's sheet name. */
    sheetColumn?: string
    /** Adds a column of this name, which holds each row's number in its sheet, or its line in text. */
    rowColumn?: string
    /** For writing: Excel's number formats by column, as in {Share: '0.0%'}. */
    formats?: Record<string, string>
    /** For writing: makes the rows an Excel table, with filters. */
    table?: boolean
    /** For writing: makes an Excel table with a totals row that adds up these columns. */
    sum?: Columns
  }): Flow
  /** Calls a function, and commits its loads into this workbook together or, if it throws, none of them. */
  transaction(fn: (...args: any[]) => unknown): any
  /** Runs a query whose tables are `[Sheet1$]`, `[Sheet1$A1:C10]`, named ranges and Excel tables. */
  query(sql: string, ...params: (any)[]): Flow
  /** Runs a query whose tables are `[Sheet1$]`, `[Sheet1$A1:C10]`, named ranges and Excel tables. */
  query(sql: string, ...params: [...(any)[], {
    /** The `types` of some of its tables, as in `{'Sheet1$': {Zip: 'text'}}`. */
    types?: any
    /** The `rowsBelow` of some of its ranges, as in `{'Sheet1$A1:C10': 0}`. */
    rowsBelow?: any
  }]): Flow
}
