/** Writes one sheet of a workbook as a stream, and copies the rest of the workbook unread. */
@NullMarked
package dev.rowsh.excel.write;

import org.jspecify.annotations.NullMarked;
