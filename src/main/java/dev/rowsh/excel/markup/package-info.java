/** The workbooks that are one file of markup: HTML tables and XML Spreadsheet 2003. */
@NullMarked
package dev.rowsh.excel.markup;

import org.jspecify.annotations.NullMarked;
