/** Workbooks as sources: their sheets, ranges and tables, whatever the file format. */
@NullMarked
package dev.rowsh.excel;

import org.jspecify.annotations.NullMarked;
