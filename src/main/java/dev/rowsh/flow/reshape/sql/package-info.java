/**
 * A user's SQL over flows, run so that SSIS types, exact values and source positions survive it.
 */
@NullMarked
package dev.rowsh.flow.reshape.sql;

import org.jspecify.annotations.NullMarked;
