/** Excel's number format codes, such as {@code #,##0.00;(#,##0.00)}, and the text they show. */
@NullMarked
package dev.rowsh.excel.display;

import org.jspecify.annotations.NullMarked;
