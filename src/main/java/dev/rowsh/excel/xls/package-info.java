/**
 * The workbooks that are OLE compound files, read with Apache POI: .xls, and every encrypted one.
 */
@NullMarked
package dev.rowsh.excel.xls;

import org.jspecify.annotations.NullMarked;
