package dev.rowsh.excel.ooxml;

import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import dev.rowsh.excel.book.SharedStringTable;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;

/** What reading a sheet's part needs from the rest of its workbook, and where its cells go. */
record SheetContext(
    IntFunction<CellFormat> formats,
    SharedStringTable strings,
    CellSink out,
    DoubleConsumer progress) {}
