/**
 * The workbook formats that are zip archives of parts: .xlsx and .xlsm in XML, and .xlsb in
 * records.
 */
@NullMarked
package dev.rowsh.excel.ooxml;

import org.jspecify.annotations.NullMarked;
