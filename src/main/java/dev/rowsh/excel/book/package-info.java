/** What every workbook format holds: sheets, names, tables, number formats and cells. */
@NullMarked
package dev.rowsh.excel.book;

import org.jspecify.annotations.NullMarked;
