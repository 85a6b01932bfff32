package dev.rowsh.excel.zipped;

import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.excel.book.SharedStrings;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;

/** What reading a sheet's part needs from the rest of its workbook, and where its cells go. */
record SheetContext(
    IntFunction<CellFormat> formats,
    SharedStrings strings,
    CellSink out,
    DoubleConsumer progress) {}
